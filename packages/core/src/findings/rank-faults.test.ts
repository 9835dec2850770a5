import { expect, test } from "vitest";
import { operatorWeight, rankFaults } from "./rank-faults.ts";

const missed = (id, mutatorName, enclosing, line = 1, status = "Survived") => ({
  id,
  mutatorName,
  enclosing,
  status,
  description: id,
  replacement: "",
  location: { start: { line, column: 1 }, end: { line, column: 2 } },
});
const rank = (files, churn = {}) => {
  const entries = Object.entries(files).map(([path, mutants]) => [
    path,
    { language: "python", source: "", mutants },
  ]);
  return rankFaults({ files: Object.fromEntries(entries) }, new Map(Object.entries(churn)));
};
const idsOf = (ranked) => ranked.map(({ id }) => id);

test("kind, public code and commits each raise a fault, and are given as reasons", () => {
  const ranked = rank(
    {
      "quiet.py": [
        missed("text", "StringLiteral", "label"),
        missed("private", "EqualityOperator", "_fits"),
        missed("public", "EqualityOperator", "fits"),
      ],
      "busy.py": [missed("busy", "EqualityOperator", "fits")],
    },
    { "busy.py": 12, "quiet.py": 1 },
  );
  expect(idsOf(ranked)).toEqual(["busy", "public", "private", "text"]);
  expect(ranked[0].reasons).toEqual([
    "A boundary or comparison can shift",
    "Public code",
    "12 commits to its file in 90 days",
  ]);
});

test("a function is listed once, by its weightiest missed fault", () => {
  const mutants = [
    missed("text", "StringLiteral", "pay", 2),
    missed("refusal", "RaiseStatement", "pay", 2),
    missed("sum", "ArithmeticOperator", "pay", 9),
    missed("caught", "RaiseStatement", "refund", 20, "Killed"),
  ];
  expect(rank({ "a.py": mutants })).toMatchObject([
    { id: "refusal", reasons: expect.arrayContaining(["One test may catch 2 faults"]) },
  ]);
});

test.each([
  ["RaiseStatement ThrowStatement", 6, "A refusal can be removed"],
  ["EqualityOperator", 5, "A boundary or comparison can shift"],
  [
    "ConditionalExpression LogicalOperator BooleanLiteral LoopControl",
    5,
    "A decision can go the wrong way",
  ],
  [
    "ArithmeticOperator AssignmentOperator UpdateOperator UnaryOperator",
    4,
    "A calculation can be wrong",
  ],
  ["BlockStatement CallExpression", 4, "A whole step can be left out"],
  ["ReturnValue ArrowFunction NumberLiteral MethodExpression Regex", 3, "A result can be wrong"],
  ["ArgumentValue", 2, "A value can be wrong"],
  ["StringLiteral", 1, "Text can change"],
])("%s weighs %i", (operators, weight, reason) => {
  for (const operator of operators.split(" ")) {
    expect(operatorWeight(operator)).toBe(weight);
    expect(
      rank({ "a.py": [missed("a", operator, undefined, 4, "NoCoverage")] }, { "a.py": 1 }),
    ).toEqual([
      {
        id: "a",
        path: "a.py",
        line: 4,
        enclosing: null,
        description: "a",
        reasons: [reason, "No test runs it"],
      },
    ]);
  }
});

test("public code and three commits each double a weight, and a tie goes to the larger group, then by id", () => {
  const quiet = [
    missed("d", "RaiseStatement", "_six"),
    missed("b", "ReturnValue", "three"),
    missed("e", "RaiseStatement", "_twice"),
    missed("f", "RaiseStatement", "_twice"),
    missed("a", "EqualityOperator", "_five"),
  ];
  const ranked = rank(
    { "quiet.py": quiet, "busy.py": [missed("c", "ReturnValue", "_three")] },
    { "busy.py": 3 },
  );
  expect(idsOf(ranked)).toEqual(["e", "b", "c", "d", "a"]);
});
