import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { ScoreSummary } from "./score-summary.tsx";

function textOf({ unexamined, unsampled }) {
  const tally = { caught: 80, missed: 20, unreached: 0, skipped: 0, unexamined, score: 80 };
  const html = renderToStaticMarkup(<ScoreSummary tally={tally} unsampled={unsampled} />);
  return html.replaceAll(/<[^>]*>/g, "");
}

test("a sampled score tells what it was drawn from, and its margin", () => {
  const text = textOf({ unexamined: 1902, unsampled: 1900 });
  expect(text).toContain("80 of 100 planted faults, sampled from 2,000. Another 2 got no verdict.");
  expect(text).toContain("The full score is 71% to 87%, with 95% confidence.");
});

test("a score of every fault has no margin", () => {
  const text = textOf({ unexamined: 0, unsampled: 0 });
  expect(text).toContain("They caught 80 of 100 planted faults.");
  expect(text).not.toMatch(/sampled|confidence|no verdict/);
});
