import { expect, test } from "vitest";
import { mutantStatus } from "./report.ts";
import { formatScore, tally } from "./tally.ts";

test("only caught and missed faults count in the score", () => {
  expect(tally(mutantStatus.options.map((status) => ({ status })))).toEqual({
    caught: 2,
    missed: 2,
    unreached: 1,
    skipped: 2,
    unexamined: 2,
    score: 50,
  });
  expect(tally([{ status: "Pending" }]).score).toBeNull();
});

test("a score with a missed fault never reads as 100%", () => {
  expect([99.99, 100, 100 * 0.57].map(formatScore)).toEqual(["99.9%", "100%", "57%"]);
});
