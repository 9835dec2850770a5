import { expect, test } from "vitest";
import { breaches, nullable, oneOf, wholeFrom } from "../fixtures/schemas.ts";
import { NO_MODEL_USAGE } from "../models/spending.ts";
import { repairReportSchema, repairStateSchema } from "./repair-report.ts";

const failure = { call: "fee(1)", expected: "0", actual: "5", places: ["a.py:1"] };
const tally = { caught: 1, missed: 1, unreached: 0, skipped: 0, unexamined: 0, score: 50 };
const REPORT = {
  version: 1,
  brief: {
    id: "a",
    description: "d",
    language: "python",
    path: "a.py",
    isFresh: false,
    module: "a",
    signatures: [],
    requirements: [],
    inputs: [],
    outputs: [],
  },
  outcome: "stuck",
  reason: "r",
  failure: null,
  notes: ["n"],
  blocking: [{ id: "t1", file: "t.py", name: "t", failure }],
  criteria: [{ number: 1, text: "c", author: "owner", tests: ["t1"], untested: null }],
  testFiles: [{ path: "t.py", stage: "criteria", text: "t" }],
  tests: [
    {
      id: "t1",
      file: "t.py",
      name: "t",
      lines: [1, 2],
      stage: "criteria",
      criteria: [1],
      before: "failed",
      after: "failed",
    },
  ],
  rejectedTests: [{ name: "u", stage: "unit", reason: "r" }],
  ownTests: { count: 1, excused: ["e"] },
  attempts: [
    {
      number: 1,
      exchange: 0,
      diff: "d",
      result: "failed",
      refusal: null,
      passed: 0,
      failed: 1,
      failures: [failure],
    },
  ],
  changes: [{ path: "a.py", before: "1", after: "2" }],
  diff: "d",
  exchanges: [
    {
      role: "coder",
      provider: "openai",
      model: "m",
      instructions: "i",
      prompt: "p",
      reply: "r",
      ending: "complete",
      inputTokens: 1,
      outputTokens: 1,
      isEstimated: false,
      dollars: null,
      seconds: 1,
    },
  ],
  budgets: { calls: 1, tokens: 1, dollars: 1, attempts: 1 },
  usage: NO_MODEL_USAGE,
  proof: {
    holds: false,
    prompts: [{ exchange: 0, role: "coder", sha256: "s" }],
    searchedFor: { criteria: 1, testNames: 1, comments: 0 },
    leaks: [{ exchange: 0, kind: "criterion", criterion: 1, text: "c" }],
    alreadyVisible: [1],
    shownAsFailures: [1],
  },
  score: { before: tally, after: tally },
};

test("a stored repair loses nothing when it is read to be resumed", () => {
  const state = {
    version: 1,
    report: REPORT,
    basis: { task: "a", source: "b", project: "c" },
    jobs: { d: [1] },
  };
  expect(repairStateSchema.parse(state)).toEqual(state);
});

test("a report takes only the words, numbers and gaps that a repair can have", () => {
  expect(
    breaches(repairReportSchema, REPORT, [
      oneOf(
        "outcome",
        "running repaired already-passing stuck oscillating out-of-attempts out-of-budget no-tests leak-prevented failed",
      ),
      oneOf("tests.0.stage", "examples criteria supplied unit"),
      oneOf("exchanges.0.role", "tests coder unit"),
      oneOf("criteria.0.author", "owner spec-agent"),
      oneOf("tests.0.before", "passed failed"),
      oneOf("tests.0.after", "passed failed"),
      oneOf("attempts.0.result", "passed failed refused"),
      oneOf("proof.leaks.0.kind", "criterion test-name comment"),
      ["usage.dollars", [0.5], [-0.5]],
      ...["budgets.attempts", "attempts.0.number", "criteria.0.number"].map((place) =>
        wholeFrom(place, 1),
      ),
      ...[
        "blocking.0.id",
        "tests.0.before",
        "tests.0.after",
        "changes.0.before",
        "proof.leaks.0.exchange",
        "proof.leaks.0.criterion",
        "score.before",
        "score.after",
      ].map(nullable),
    ]),
  ).toEqual([]);
});
