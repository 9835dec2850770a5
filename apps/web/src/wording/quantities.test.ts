import { expect, test } from "vitest";
import { countOf, formatDuration, formatRelative } from "./quantities.ts";

test("a count agrees with its noun", () => {
  expect([0, 1, 1200].map((count) => countOf(count, "fault"))).toEqual([
    "0 faults",
    "1 fault",
    "1,200 faults",
  ]);
});

test.each([
  [0.2, "1 s"],
  [59.6, "1 min 0 s"],
  [125, "2 min 5 s"],
  [7260, "2 h 1 min"],
])("%d seconds read as %s", (seconds, text) => {
  expect(formatDuration(seconds)).toBe(text);
});

test.each([
  [-20, "just now"],
  [30, "in under a minute"],
  [-3590, "1 hour ago"],
  [86_399, "in 1 day"],
  [30 * 86_400 - 5, "in 30 days"],
])("%d seconds from now reads as %s", (seconds, text) => {
  expect(formatRelative(new Date(seconds * 1000), new Date(0))).toBe(text);
});
