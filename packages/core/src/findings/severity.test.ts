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

test.each([
  "BooleanLiteral",
  "ConditionalExpression",
  "LogicalOperator",
  "LoopControl",
  "Regex",
  "ThrowStatement",
])("a missed %s is a decision", (mutatorName) => {
  expect(severityRater({ language: "python", source: "" })({ enclosing: "fee", mutatorName })).toBe(
    "high",
  );
});
