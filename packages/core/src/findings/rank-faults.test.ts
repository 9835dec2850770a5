import { expect, test } from "vitest";
import { rankFaults } from "./rank-faults.ts";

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
