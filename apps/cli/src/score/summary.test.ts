import { expect, test } from "vitest";
import { reportOf } from "./fixtures/reports.ts";
import { summarize } from "./summary.ts";

const summaryOf = (...parts) => summarize(reportOf(...parts), (_, text) => text);
const many = (length, fields) => Array.from({ length }, () => fields);

test("a missed fault has its place, id, sentence and edit", () => {
  const summary = summaryOf([{ status: "Survived", enclosing: "f", coveredBy: ["0", "1"] }]);
  expect(summary.split("\n").slice(0, 4)).toEqual([
    "a.py:1 in f  [id0]",
    "  `a + b` became `a - b`. 2 tests ran it and passed.",
    "  - a + b",
    "  + a - b",
  ]);
});

test("200 missed faults stay short, with a public function first and a pointer to the rest", () => {
  const hidden = many(199, { status: "Survived", enclosing: "_hidden" });
  const summary = summaryOf([...hidden, { status: "Survived", enclosing: "shown" }]);
  expect(summary).toMatch(/^a\.py:200 in shown/);
  expect(summary).toContain("Not shown: 190 missed faults in 1 file.");
  expect(summary.split("\n").length).toBeLessThan(60);
});

test("a sample shows its margin, and reused and skipped faults are counted", () => {
  const faults = [
    ...many(10, { status: "Killed" }),
    { status: "Ignored", statusReason: "Logging" },
  ];
  const summary = summaryOf(faults, { unsampled: 1000, reused: 4 });
  expect(summary).toContain("all 1,010 faults would score 72% to 100%");
  expect(summary).toContain("Reused: 4 verdicts");
  expect(summary).toContain("Skipped: 1 fault (Logging: 1).");
  expect(summaryOf(faults)).not.toMatch(/sample|Reused/);
});

test("a project's text cannot steer the terminal", () => {
  const text = "a\u001b[2Jb";
  const fault = { status: "Survived", enclosing: text, description: text, replacement: text };
  expect(summaryOf([fault], { flakyTests: [text] })).not.toContain("\u001b");
});
