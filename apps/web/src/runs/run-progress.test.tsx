import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { RunProgress } from "./run-progress.tsx";

const render = (run) => renderToStaticMarkup(<RunProgress run={run} />);
const textOf = (html) => html.replaceAll(/<[^>]*>/g, "");

test("a queued run is waiting for a worker", () => {
  expect(render({ status: "queued", progress: null })).toMatch(/<h2[^>]*>Waiting for a worker/);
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
