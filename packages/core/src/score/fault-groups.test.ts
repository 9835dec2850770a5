import { expect, test } from "vitest";
import { groupMissedFaults } from "./fault-groups.ts";

function fault(id, line, status, { lastLine = line, width = 1, ...rest } = {}) {
  const location = { start: { line, column: 1 }, end: { line: lastLine, column: 1 + width } };
  return { id, status, location, enclosing: "f", mutatorName: "A", replacement: "", ...rest };
}

const groupsOf = (mutants, file = {}) =>
  groupMissedFaults({ files: { a: { language: "python", source: "", mutants, ...file } } });
const idsOf = (...given) => groupsOf(...given).map((g) => g.mutants.map(({ id }) => id).join(""));

test("missed faults on one line are one group, led by the largest edit", () => {
  const mutants = [
    fault("a", 1, "Survived"),
    fault("b", 1, "Killed"),
    fault("c", 1, "Survived", { width: 9 }),
    fault("d", 2, "Survived"),
    fault("e", 3, "Ignored"),
  ];
  expect(idsOf(mutants)).toEqual(["ac", "d"]);
  expect(groupsOf(mutants)[0]).toMatchObject({ lead: { id: "c" }, unreached: false });
});

test("a missed edit takes in those within it, but not another function's", () => {
  const mutants = [
    fault("a", 1, "Survived", { lastLine: 9 }),
    fault("b", 3, "Survived", { enclosing: "f.g" }),
    fault("c", 8, "NoCoverage"),
  ];
  expect(idsOf(mutants)).toEqual(["ac", "b"]);
});

test("code that no test runs is one group until tested code comes between", () => {
  const statuses = ["NoCoverage", "NoCoverage", "Killed", "NoCoverage", "Survived"];
  const mutants = statuses.map((status, at) => fault("abcde"[at], 1 + 3 * at, status));
  expect(idsOf(mutants)).toEqual(["ab", "d", "e"]);
  expect(groupsOf(mutants)[0]).toMatchObject({ unreached: true, firstLine: 1, lastLine: 4 });
});

test("a guard that no test triggers leads what it guards", () => {
  const off = { mutatorName: "ConditionalExpression", replacement: "False" };
  const mutants = [fault("a", 1, "Survived", off), fault("b", 2, "NoCoverage", { width: 30 })];
  expect(groupsOf(mutants)).toMatchObject([{ lead: { id: "a" }, unreached: false, lastLine: 2 }]);
  expect(idsOf([fault("a", 1, "Survived"), fault("b", 2, "NoCoverage")])).toEqual(["a", "b"]);
});

test("public functions come first, however many faults the others hold", () => {
  const names = ["_p", "_p", undefined, "A.__init__", "_B.c", "d"];
  const mutants = names.map((enclosing, at) => fault("abcdef"[at], 1, "Survived", { enclosing }));
  expect(idsOf(mutants)).toEqual(["d", "f", "ab", "c", "e"]);
});

test.each([
  "export async function* shown() {}",
  "export const shown = () => 1",
  "export default class shown {}",
  "export { other, shown as renamed }",
  "module.exports = { shown }",
  "module.exports = shown",
  "exports.renamed = shown",
])("in a script with %j, only that name is public", (source) => {
  const mutants = ["hidden", "shown.method"].map((enclosing) =>
    fault(enclosing, 1, "Survived", { enclosing }),
  );
  expect(groupsOf(mutants, { language: "typescript", source })).toMatchObject([
    { enclosing: "shown.method", isPublic: true },
    { enclosing: "hidden", isPublic: false },
  ]);
});

test("a skipped fault does not part code that no test runs", () => {
  expect(
    idsOf([fault("a", 1, "NoCoverage"), fault("b", 3, "Ignored"), fault("c", 5, "NoCoverage")]),
  ).toEqual(["ac"]);
});

test("the word export in Python hides no function", () => {
  expect(groupsOf([fault("a", 1, "Survived")], { source: "export = other" })).toMatchObject([
    { isPublic: true },
  ]);
});
