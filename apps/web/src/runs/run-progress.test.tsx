import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { RunProgress } from "./run-progress.tsx";

const render = (run, place) => renderToStaticMarkup(<RunProgress run={run} place={place} />);
const textOf = (html) => html.replaceAll(/<[^>]*>/g, "");

test("a queued run is waiting for a worker", () => {
  expect(render({ status: "queued", progress: null })).toMatch(/<h2[^>]*>Waiting for a worker/);
});

test.each([
  [{ waitsFor: "a worker", ahead: 0 }, "Next in the queue."],
  [{ waitsFor: "a worker", ahead: 2 }, "Number 3 in the queue."],
  [
    { waitsFor: "its organization", ahead: 6, runsAtOnce: 4 },
    "Number 7 in this organization’s queue, which has 4 runs at once.",
  ],
  [{ waitsFor: "GitHub" }, "GitHub is not answering"],
])("a queued run at %j says so", (place, words) => {
  expect(render({ status: "queued", progress: null }, place)).toContain(words);
});

test("while faults are planted, the bar, the counts so far and the time left are shown", () => {
  const faults = { done: 30, total: 120, caught: 25, missed: 5, secondsLeft: 95 };
  const html = render({ status: "running", progress: { phase: "faults", message: "", faults } });
  expect(html).toContain('aria-valuenow="30" aria-valuemax="120"');
  expect(html).toContain("width:25%");
  expect(textOf(html)).toMatch(/30 of 120 faults.*25 caught.*5 missed.*About 1 min 35 s left/);
});

test.each([
  ["Installing with pnpm", "Installing with pnpm"],
  ["Installing dependencies", "The result will appear here"],
])("the message %j is shown unless it repeats the heading", (message, shown) => {
  const html = render({ status: "running", progress: { phase: "install", message } });
  expect(textOf(html)).toContain(`Installing dependencies${shown}`);
});
