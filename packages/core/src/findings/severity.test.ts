import { expect, test } from "vitest";
import { severityRater } from "./severity.ts";

test.each([
  ["fee", "EqualityOperator", "high"],
  ["fee", "StringLiteral", "medium"],
  ["_round", "RaiseStatement", "medium"],
  ["_round", "NumberLiteral", "low"],
  [undefined, "NumberLiteral", "low"],
])("in %s, a missed %s is %s", (enclosing, mutatorName, severity) => {
  expect(severityRater({ language: "python", source: "" })({ enclosing, mutatorName })).toBe(
    severity,
  );
});
