import { expect, test } from "vitest";
import { mutant, reportOf } from "../testing/reports.ts";
import { changeDifferences } from "./change-differences.ts";
import { examinationOf } from "./examination.ts";

const reportWith = (status) =>
  reportOf(status === "absent" ? {} : { "src/a.py": [mutant("f", status)] }, {
    wholeRepository: false,
    paths: ["src"],
  });
const examine = (status) => examinationOf("", { report: reportWith(status), aliases: new Map() });

/** `before` is the fault's status in the base's run; with none, the base has no run. */
function stateOf({ before, now = "Survived", onChangedLine, isExact = !!before, hadGone, seen }) {
  const files = [{ path: "src/a.py", lines: [onChangedLine ? [1, 1] : [2, 9]] }];
  const base = {
    examination: before ? examine(before) : null,
    open: before === "Survived" ? [{ findingId: "f", path: "src/a.py" }] : [],
    goneBefore: new Set(hadGone ? ["f"] : []),
    seenElsewhere: new Set(seen ? ["f"] : []),
    isExact,
  };
  const run = { report: reportWith(now), examination: examine(now), change: { files } };
  const differences = changeDifferences(run, base);
  const [kind = "nothing"] = Object.keys(differences).filter((key) => differences[key].length > 0);
  return differences.gone[0]?.reason ?? kind;
}

test.each([
  ["new code", "new", { before: "absent", onChangedLine: true }],
  ["new code with no run of the base", "new", { onChangedLine: true }],
  [
    "code that another pull request had too",
    "new",
    { before: "absent", onChangedLine: true, seen: true },
  ],
  ["a weakened test", "new", { before: "Killed" }],
  ["a test that is taken back", "back", { before: "Killed", hadGone: true }],
  ["a new test", "caught", { before: "Survived", now: "Killed" }],
  ["deleted code", "removed", { before: "Survived", now: "absent" }],
  ["an old finding on a changed line", "nothing", { before: "Survived", onChangedLine: true }],
  ["an old finding that is not examined", "nothing", { before: "Survived", now: "Pending" }],
  [
    "a known finding, reformatted, with no run of the base",
    "uncompared",
    { onChangedLine: true, seen: true },
  ],
  [
    "a fault that the base's sample left out",
    "uncompared",
    { before: "Pending", onChangedLine: true },
  ],
  ["unchanged code with no run of the base", "uncompared", {}],
  ["a fault that only an older commit caught", "uncompared", { before: "Killed", isExact: false }],
  ["a fault that an older commit lacked", "uncompared", { before: "absent", isExact: false }],
])("%s counts as %s", (_, state, situation) => {
  expect(stateOf(situation)).toBe(state);
});
