import { Script } from "node:vm";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { outcomeText } from "../../wording/question-text.ts";
import { BRIEF, QUESTION, SEEDED, hostileText } from "../fixtures/tasks.ts";
import { declaredNames } from "./declared-names.ts";
import { exampleFor, typedExample } from "./make-example.ts";
import { parseOutcome } from "./parse-outcome.ts";

const PYTHON = { ...BRIEF, declared: declaredNames(BRIEF.signatures) };
const SCRIPT = {
  language: "typescript",
  path: "src/a.ts",
  module: "./src/a.ts",
  declared: declaredNames([
    "export default function fee(a)",
    "export function load(): Promise<void>",
    "export class Cart {}",
  ]),
};

test.each([
  ["python", "Should return `[1, (2,)]`.", "returns [1, (2,)]"],
  ["python", "raises an error", "raises an error"],
  ["python", "Should throw an exception.", "raises an error"],
  ["python", "an error", "raises an error"],
  ["python", "raises an Error", "raises Error"],
  ["typescript", "throws", "throws an error"],
  ["typescript", "rejects with an error", "throws an error"],
  ["python", "is 85", "returns 85"],
  ["python", "should be none", "returns None"],
  ["python", "= 'a'", "returns 'a'"],
  ["typescript", "is equal to [1]", "returns [1]"],
  ["typescript", "is undefined", "returns undefined"],
  ["python", "-> TRUE", "returns True"],
  ["python", "−1.5", "returns -1.5"],
  ["python", "returns ‘it\\n’", "returns 'it\\n'"],
  ["python", "returns nothing", "returns None"],
  ["python", "returns date(2025, month=3)", "returns date(2025, month=3)"],
  ["python", "throws a ValueError", "raises ValueError"],
  ["python", "raises re.error('it\\'s \"x\"')", 'raises re.error("it\'s \\"x\\"")'],
  ["typescript", "resolves to { a: new Date(0), b: None }", "returns { a: new Date(0), b: null }"],
  ["typescript", "throws new RangeError()", "throws RangeError"],
  ["typescript", 'rejects with Error with message "No room"', 'throws Error("No room")'],
])("in %s, %s is an outcome", (language, typed, text) => {
  expect(outcomeText(parseOutcome(typed, language), language)).toBe(text);
});

test.each([
  "",
  "Free",
  "returns the lower fee",
  "returns cents",
  "returns 2025-11-30",
  "returns 1,000",
  "returns 5 euros",
  "returns 007",
  "returns (1",
  "returns 'a",
  "returns 1); exit(",
  "returns [1 # a\n]",
  "returns f'{a}'",
  "raises an error if negative",
  "returns an error",
  "fails",
  "is sorted",
  "is Free",
  "is not 85",
  "is 85 or more",
  "raises ValueError if negative",
  `returns ${"[".repeat(60)}${"]".repeat(60)}`,
])("%j is no outcome", (typed) => expect(parseOutcome(typed, "python")).toBeUndefined());

test("any JSON value and any message read back", async () => {
  await fc.assert(
    fc.asyncProperty(fc.json(), fc.string({ unit: "grapheme" }), async (json, message) => {
      fc.pre(!/\p{Cc}/u.test(json));
      expect(parseOutcome(`returns ${json}`, "javascript")).toEqual({
        kind: "returns",
        value: json,
      });
      const raises = { kind: "raises", error: "Error", message };
      expect(parseOutcome(outcomeText(raises, "javascript"), "javascript")).toEqual(raises);
    }),
    SEEDED,
  );
});

test("a value that is accepted cannot reach out of its place in a test", async () => {
  const piece = fc.oneof(
    fc.constantFrom("[", "]", "(", ")", "1", ",", "/", "*", '"', "'", ";"),
    hostileText,
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(piece, { maxLength: 3 }),
      fc.constantFrom('["S"]', "['S']", "[“S”]", "[1S]"),
      async (pieces, form) => {
        const value =
          parseOutcome(`returns ${form.replace("S", () => pieces.join(""))}`, "javascript")
            ?.value ?? "0";
        const bare = value.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/gs, "0");
        expect(bare).not.toMatch(/[\n\r;#`"']|\/\/|\/\*/);
        expect(
          () =>
            new Script(
              bare
                .replace(/[^()[\]{}]/g, "")
                .replace(/[({]/g, "[")
                .replace(/[)}]/g, "]")
                .replaceAll("][", "],["),
            ),
        ).not.toThrow();
      },
    ),
    { ...SEEDED, numRuns: 10 * SEEDED.numRuns },
  );
});

test.each([
  [PYTHON, "fee(720) returns 2400", "fee(720)", ["fee from parking"]],
  [
    PYTHON,
    "`fee(LIMIT)` raises `TooLong`",
    "fee(LIMIT)",
    ["fee from parking", "LIMIT from parking", "TooLong from parking"],
  ],
  [
    PYTHON,
    "rate(date(2025, 1, 1)) == math.inf",
    "await rate(date(2025, 1, 1))",
    ["rate from parking", "date from datetime", "* from math"],
  ],
  [PYTHON, "zone(' returns 1') raises ValueError", "zone(' returns 1')", ["zone from parking"]],
  [SCRIPT, "fee({ days: 1 }) throws RangeError", "fee({ days: 1 })", ["default from ./src/a.ts"]],
  [PYTHON, "fee(99) is 85", "fee(99)", ["fee from parking"]],
  [PYTHON, "fee(-1) raises an error", "fee(-1)", ["fee from parking"]],
  [SCRIPT, "load() throws an error", "await load()", ["load from ./src/a.ts"]],
  [SCRIPT, "load() returns undefined", "await load()", ["load from ./src/a.ts"]],
  [SCRIPT, "new Cart().total returns 0", "new Cart().total", ["Cart from ./src/a.ts"]],
])("typed criterion %# is an example", (scope, text, expression, imports) => {
  const { call, faults, path } = typedExample(text, scope);
  expect([call.expression, faults, path]).toEqual([expression, [], scope.path]);
  expect(call.imports.map(({ name, module }) => `${name} from ${module}`)).toEqual(imports);
});

test.each([
  "fee(minutes) returns 0",
  "zone('a') returns Inner",
  "fee raises ValueError",
  "fee(1) returns 0 at night",
  "Stays return 0",
  "fee(99) is more than fee(98)",
  "fee(minutes) is 85",
])("%s is a sentence", (text) => {
  expect(typedExample(text, PYTHON)).toBeUndefined();
});

test("an error that was not offered is imported from the question's module, and a variable is not", () => {
  const question = { ...QUESTION, call: { ...QUESTION.call, setup: ["meter = 1"] } };
  const importsFor = (outcome) => exampleFor(question, outcome).call.imports.slice(1);
  expect(importsFor({ kind: "raises", error: "Full" })).toEqual([
    { module: "parking", name: "Full", as: "Full" },
  ]);
  expect(importsFor({ kind: "returns", value: "meter.total" })).toEqual([]);
});

test.each([
  ["It will give: 1", "1"],
  ["must resolve with 1", "1"],
  ["  → 1  ", "1"],
  ["=== 1", "1"],
  ["=1", "1"],
  ["it  should  be  equal  to  1", "1"],
  ["evaluates to 1", "1"],
  ["equals 1", "1"],
  ["returns Nothing.", "None"],
  ["returns Zone", "Zone"],
  ["returns Zone.", "Zone"],
  ["returns int", "int"],
  ["returns zone.inner", "zone.inner"],
  [
    "returns [0xFF, 1_000, 10.25, .25, 1e10, 2E-3, 3j]",
    "[0xFF, 1_000, 10.25, .25, 1e10, 2E-3, 3j]",
  ],
  ["returns rb'a'", "rb'a'"],
  ["returns (2**3 %  -4)", "(2**3 % -4)"],
  ["returns {1: 2**3,}", "{1: 2**3,}"],
  ["returns rows()[0]", "rows()[0]"],
  ["returns await  rate(day = 1)", "await  rate(day = 1)"],
  ["returns [FALSE, null]", "[False, None]"],
  ['returns „a "b" c“', '"a \\"b\\" c"'],
  ['returns ‘it\'s "a"’', "'it\\'s \"a\"'"],
  ["returns “a\\”", '"a\\\\"'],
  [`returns ${"[".repeat(50)}${"]".repeat(50)}`, `${"[".repeat(50)}${"]".repeat(50)}`],
])("%j returns %s", (typed, value) =>
  expect(parseOutcome(typed, "python")).toEqual({ kind: "returns", value }),
);

test.each([
  ["returns nothing", "undefined"],
  ["returns [TRUE, False, NULL]", "[true, false, null]"],
  ["is NaN", "NaN"],
  ["returns await load()", "await load()"],
])("in a script, %j returns %s", (typed, value) =>
  expect(parseOutcome(typed, "javascript")).toEqual({ kind: "returns", value }),
);

test.each([
  ["it must  raise  an  `errors.Full`.", { error: "errors.Full" }],
  ["raises _Full", { error: "_Full" }],
  ["shop.FullException", { error: "shop.FullException" }],
  ['raises Full: "No room".', { error: "Full", message: "No room" }],
  ["raises `Full` with the message 'No room'", { error: "Full", message: "No room" }],
  ['raises Full with "No room"', { error: "Full", message: "No room" }],
  ['raises Full( "No room" ).', { error: "Full", message: "No room" }],
  ["it will fail with some error.", { error: "Exception", isAny: true }],
  ["errors", { error: "Exception", isAny: true }],
  ["should be any exception", { error: "Exception", isAny: true }],
  ["raise", { error: "Exception", isAny: true }],
])("%j raises %j", (typed, error) =>
  expect(parseOutcome(typed, "python")).toStrictEqual({ kind: "raises", ...error }),
);

test("any error at all is an Error in a script", () => {
  expect(parseOutcome("rejects", "javascript")).toEqual({
    kind: "raises",
    error: "Error",
    isAny: true,
  });
});

test.each([
  ["python", "raises full"],
  ["python", "raises myError"],
  ["python", "raises 5"],
  ["python", "raises Full(5)"],
  ["python", 'raises Full("a"'],
  ["python", 'raises Full("a") twice'],
  ["python", 'raises Full: "a" twice'],
  ["python", "raises Full: '\\x41'"],
  ["python", "raises Full:"],
  ["python", "never raises"],
  ["python", "returns nothing new"],
  ["python", "returns all but nothing"],
  ["python", "is NaN"],
  ["python", "returns --1"],
  ["python", "returns [a=1]"],
  ["python", "returns [1: 2]"],
  ["python", "returns (1]"],
  ["python", "returns (1 +)"],
  ["python", "returns new Date()"],
  ["python", "returns myZone"],
  ["python", "returns zone."],
  ["javascript", "returns f(a: 1)"],
  ["javascript", "returns b'a'"],
  ["javascript", "is NaNs"],
  ["python", `returns ${"[".repeat(51)}${"]".repeat(51)}`],
])("in %s, %j is a sentence", (language, typed) =>
  expect(parseOutcome(typed, language)).toBeUndefined(),
);

test("an outcome is no longer than an example can hold", () => {
  const kindOf = (typed) => parseOutcome(typed, "python")?.kind;
  expect([19_998, 19_999].map((length) => kindOf(`returns "${"a".repeat(length)}"`))).toEqual([
    "returns",
    undefined,
  ]);
  expect([20_000, 20_001].map((length) => kindOf(`raises ${"A".repeat(length)}`))).toEqual([
    "raises",
    undefined,
  ]);
  expect(kindOf(`returns “${'"'.repeat(10_000)}”`)).toBeUndefined();
});
