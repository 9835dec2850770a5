import { expect, test } from "vitest";
import {
  ABSENT,
  breaches,
  longest,
  most,
  oneOf,
  optional,
  wholeFrom,
} from "../fixtures/schemas.ts";
import { exampleSchema } from "./call.ts";
import { questionSetSchema } from "./question.ts";
import { writtenTestsSchema } from "./written-tests.ts";

const call = {
  imports: [{ module: "parking", name: "fee", as: "fee" }],
  setup: ["a = 1"],
  expression: "fee(a)",
};
const outcome = { kind: "raises", error: "E", message: "m", isAny: true };

test("an example is read whole, within its limits", () => {
  const example = { id: "a", path: "a.py", call, outcome, faults: ["f"] };
  expect(exampleSchema.parse(example)).toEqual(example);
  expect(
    breaches(exampleSchema, example, [
      ["id", [], [""]],
      longest("id", 100),
      longest("path", 1000),
      longest("faults.0", 64),
      longest("call.expression", 20_000),
      longest("call.imports.0.module", 1000),
      longest("call.imports.0.name", 200),
      longest("call.imports.0.as", 200),
      most("call.imports", 100, call.imports[0]),
      most("call.setup", 100, "a"),
      optional("outcome.message"),
      ["outcome.isAny", [ABSENT], [false]],
      ["outcome", [{ kind: "returns", value: "1" }], [{ kind: "returns" }, { kind: "raises" }]],
    ]),
  ).toEqual([]);
});

test("a set of questions is read whole, and each has an outcome and a fault", () => {
  const question = {
    id: "0123456789ab",
    path: "a.py",
    language: "python",
    line: 1,
    enclosing: "fee",
    call,
    outcomes: [outcome],
    current: 0,
    faults: ["f"],
  };
  const set = {
    version: 1,
    questions: [question],
    unasked: [{ fault: "g", reason: "unstable" }],
    testedCalls: { "a.py": [call] },
    seconds: 1,
  };
  expect(questionSetSchema.parse(set)).toEqual(set);
  expect(
    breaches(questionSetSchema, set, [
      ["version", [], [2]],
      ["questions.0.id", [], ["0123456789a", "0123456789abc", "0123456789ag"]],
      ["questions.0.outcomes", [], [[]]],
      ["questions.0.faults", [["a", "b"]], [[]]],
      most("questions.0.outcomes", 10, outcome),
      most("testedCalls.b", 20, call),
      longest("questions.0.path", 1000),
      longest("unasked.0.fault", 64),
      wholeFrom("questions.0.line", 1),
      wholeFrom("questions.0.current", 0),
      optional("questions.0.enclosing"),
      oneOf(
        "unasked.0.reason",
        "no-call-reaches-it no-difference-found unstable out-of-time runner-not-supported",
      ),
    ]),
  ).toEqual([]);
});

const WRITTEN = {
  version: 1,
  files: [{ path: "tests/t.py", text: "b", before: "a" }],
  disagreeingFiles: [],
  score: { caught: ["f"] },
  examples: [
    {
      id: "a",
      test: { file: "tests/t.py", name: "t" },
      verdict: { kind: "disagrees", instead: "returns 1", actual: outcome },
    },
  ],
};

test("written tests are read whole, within their limits", () => {
  expect(writtenTestsSchema.parse(WRITTEN)).toEqual(WRITTEN);
  expect(
    breaches(writtenTestsSchema, WRITTEN, [
      longest("files.0.path", 1000),
      longest("files.0.text", 1_000_000),
      longest("files.0.before", 1_000_000),
      longest("score.caught.0", 64),
      longest("examples.0.id", 100),
      longest("examples.0.test.name", 2000),
      longest("examples.0.verdict.instead", 5000),
      ...["files.0.before", "examples.0.test", "examples.0.verdict.actual", "score"].map(optional),
      ["score", [{ unknown: "No time." }], [{}]],
      [
        "examples.0.verdict",
        [
          { kind: "catches", caught: ["f"], missed: [] },
          { kind: "catches", caught: ["f", "g"], missed: [] },
          { kind: "misses", missed: ["f"] },
          { kind: "passes" },
          { kind: "broken", reason: "r" },
        ],
        [
          { kind: "catches", caught: [], missed: [] },
          { kind: "misses", missed: [] },
          { kind: "broken" },
        ],
      ],
    ]),
  ).toEqual([]);
});

test("a written test stays inside the repository, and out of git's folder", () => {
  const refused = ["", "/t.py", "./t.py", "a/../t.py", "a/.GIT/t.py", "a\\t.py", "a\nt.py"];
  expect(
    breaches(writtenTestsSchema, WRITTEN, [
      ["files.0.path", [".github/t.py", "a.git/t.py"], refused],
    ]),
  ).toEqual([]);
});
