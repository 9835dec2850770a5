import { expect, test } from "vitest";
import { mutant, reportOf } from "../testing/reports.ts";
import { changeDifferences } from "./change-differences.ts";
import { examinationOf } from "./examination.ts";

const reportWith = (status) =>
  reportOf({ "a.py": status === "absent" ? [] : [mutant("f", status)] });
const examine = (status) => examinationOf("", { report: reportWith(status), aliases: new Map() });

/** `before` is the fault's status in the base's run; with none, the base has no run. */
function stateOf({ before, now = "Survived", onChangedLine, isExact = true, hadGone = false }) {
  const files = [{ path: "a.py", lines: [onChangedLine ? [1, 1] : [2, 9]] }];
  const base = before && {
    examination: examine(before),
    open: before === "Survived" ? [{ findingId: "f", path: "a.py" }] : [],
    goneBefore: new Set(hadGone ? ["f"] : []),
    isExact,
  };
  const run = { report: reportWith(now), examination: examine(now), change: { files } };
  const differences = changeDifferences(run, base ?? null);
  return (
    differences.gone[0]?.reason ??
    Object.keys(differences).find((key) => differences[key].length > 0)
  );
}

test.each([
  ["new code", { before: "absent", onChangedLine: true }, "new"],
  ["new code, with no run of the base", { onChangedLine: true }, "new"],
  ["a weakened test", { before: "Killed" }, "new"],
  ["a test that is taken back", { before: "Killed", hadGone: true }, "back"],
  ["a new test", { before: "Survived", now: "Killed" }, "caught"],
  ["deleted code", { before: "Survived", now: "absent" }, "removed"],
])("%s makes a difference", (_, situation, state) => {
  expect(stateOf(situation)).toBe(state);
});

test.each([
  ["was missed at the base, though its line changed", { before: "Survived", onChangedLine: true }],
  ["the base's sample left out", { before: "Pending", onChangedLine: true }],
  ["is in unchanged code, with no run of the base", {}],
  ["only an older commit is known to have caught", { before: "Killed", isExact: false }],
  ["an older commit did not have yet", { before: "absent", isExact: false }],
  ["this run did not examine", { before: "Survived", now: "Pending" }],
])("a fault that %s makes none", (_, situation) => {
  expect(stateOf(situation)).toBeUndefined();
});
