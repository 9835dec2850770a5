import { expect, it } from "vitest";
import type { Fault, Verdict } from "./fault.ts";
import { replaySample } from "./replay.ts";

function faults(verdict: Verdict, count: number): Fault[] {
  return Array.from({ length: count }, (_, start) => ({
    file: "a.py",
    operator: "number",
    verdict,
    edit: { start, end: start + 1, replacement: "1" },
  }));
}

it.each([
  { caught: 50, missed: 50, expected: 5 },
  { caught: 50, missed: 2, expected: 2 },
  { caught: 1, missed: 50, expected: 9 },
])("samples $expected missed of 10 from $caught caught and $missed missed", (counts) => {
  const all = [
    ...faults("caught", counts.caught),
    ...faults("missed", counts.missed),
    ...faults("uncovered", 50),
  ];
  const verdicts = replaySample(all, 10, "0").map(({ verdict }) => verdict);
  expect(verdicts.filter((verdict) => verdict === "missed")).toHaveLength(counts.expected);
  expect(verdicts.filter((verdict) => verdict === "caught")).toHaveLength(10 - counts.expected);
});

it("samples by the seed, whatever order a tool reports in", () => {
  const all = faults("caught", 50);
  expect(replaySample(all.toReversed(), 5, "0")).toEqual(replaySample(all, 5, "0"));
  expect(replaySample(all, 5, "1")).not.toEqual(replaySample(all, 5, "0"));
});
