import { describe, expect, test } from "vitest";
import { fold, itemsOf, joined, negated } from "./fold.ts";
import { camel, chainOf, dotted, isConstant, optionOf, truthOf, within } from "./inspect.ts";
import { show } from "./show.ts";
import {
  NOTHING,
  call,
  dict,
  either,
  list,
  lit,
  member,
  op,
  ref,
  regex,
  shortKey,
} from "./term.ts";

const [A, B] = [ref(["a"]), ref(["b"])];
const numbers = (length) => Array.from({ length }, (_, at) => lit(at));
const table = (entries) => dict(new Map(Object.entries(entries)));
const shared = (term) => ({ ...term, exposure: "shared" });
const termOf = (given) => (given?.kind ? given : lit(given));

describe("an operator", () => {
  test.each([
    ["and", [1, 2], "2"],
    ["and", [0, 2], "0"],
    ["or", [1, 2], "1"],
    ["or", [0, A], "a"],
    ["and", [1, A, B], "and(1, a, b)"],
    ["??", [false, 2], "false"],
    ["??", [list([], true), 2], "[]"],
    ["+", [1, "a"], '"1a"'],
    ["+", [1], "+(1)"],
    ["+", [true, 1], "true + 1"],
    ["-", ["a", 1], '"a" - 1'],
    ["-", ["a"], '-("a")'],
    ["toString", [1, 2], "1 toString 2"],
    ["is", [1, "1"], "false"],
    ["is not", [1, "1"], "true"],
    ["==", [1, 1], "true"],
    ["+", [list([A]), list([B])], "[a, b]"],
    ["+", [list([A]), B], "[a] + b"],
    ["+", [A, list([B])], "a + [b]"],
    ["-", [list([A]), list([B])], "[a] - [b]"],
    ["in", [1, list(numbers(2))], "true"],
    ["in", [2, list(numbers(2))], "false"],
    ["not in", [2, list(numbers(2))], "true"],
    ["in", [A, list([lit(1)])], "a in [1]"],
    ["in", [1, list([lit(1), A])], "1 in [1, a]"],
    ["in", [1, shared(list([lit(1)]))], "1 in [1]"],
    ["in", [1, A], "1 in a"],
    ["<", [1, list([lit(1)])], "1 < [1]"],
    ["keys", [table({ a: B })], '["a"]'],
    ["keys", [list([A])], "keys([a])"],
    ["not", [table({ a: B })], "not({a: b})"],
    ["slice", [list(numbers(2)), A], "[0, 1] slice a"],
    ["slice", [table({ a: B }), op("slice", [lit(":")])], '{a: b} slice slice(":")'],
    ["index", [list(numbers(2)), op("slice", [lit(":")])], '[0, 1] index slice(":")'],
    ["exhausted", [], "exhausted()"],
  ])("%s is worked out only where its operands are known (%#)", (name, args, shown) => {
    expect(show(fold(name, args.map(termOf)))).toBe(shown);
  });

  test("makes no text past 100,000 letters, and no list past 5,000 items", () => {
    const text = (length) => fold("+", [lit("a".repeat(length - 1)), lit("a")]).kind;
    expect([text(100_000), text(100_001)]).toEqual(["literal", "op"]);
    const [most, one] = [list(numbers(5_000)), list([A])];
    expect([fold("+", [most, list([])]).kind, fold("+", [most, one]).kind]).toEqual(["list", "op"]);
    expect([joined(most.items).kind, joined([...most.items, A]).op]).toEqual(["list", "list"]);
  });

  test("that negates a negation gives the value back", () => {
    expect([negated(A), negated(negated(A)), negated(op("-", [A]))].map(show)).toEqual([
      "not(a)",
      "a",
      "not(-(a))",
    ]);
  });
});

test.each([
  [list([A, op("spread", [B])]), undefined],
  [shared(list([])), undefined],
  [shared(list([A])), ["a"]],
  [{ ...list([A]), exposure: "altered" }, undefined],
  [table({ a: B }), ['"a"']],
  [op("set", [A]), ["a"]],
  [A, undefined],
])("a loop sees the items that are certain (%#)", (term, items) => {
  expect(itemsOf(term)?.map(show)).toEqual(items);
});

describe("a key", () => {
  test("differs for every two values that are made otherwise", () => {
    const named = (entries) => call(A, [], new Map(Object.entries(entries)));
    const terms = [
      [1, "1", "a", null, "null", undefined, ""].map((value) => lit(value)),
      [A, B, regex("a", ""), regex("a", "i"), regex("b", "")],
      [
        list([]),
        list([lit(1), lit(2)]),
        list([lit(12)]),
        table({}),
        table({ a: A }),
        table({ a: B }),
      ],
      [member(A, "b"), member(B, "b"), member(A, "c")],
      [call(A, []), call(B, []), call(A, [B]), named({ a: A }), named({ b: A })],
      [op("-", [A]), op("+", [A]), op("-", [B])],
    ].flat();
    expect(new Set(terms.map(({ key }) => key)).size).toBe(terms.length);
  });

  test("does not depend on how a name was imported", () => {
    expect(ref(["shop", "a"]).key).toBe(A.key);
  });

  test("is hashed past 100 letters", () => {
    expect([100, 101].map((length) => shortKey("a".repeat(length)).length)).toEqual([100, 24]);
  });
});

test.each([
  [[], "undefined"],
  [[NOTHING], "undefined"],
  [[NOTHING, A, A], "a"],
  [[either([A, B]), A, lit(1)], "either(a, b, 1)"],
  [[op("-", [A]), B], "-(a) either b"],
])("one of several values is each that is not nothing, once (%#)", (terms, shown) => {
  expect(show(either(terms))).toBe(shown);
});

test("eight alternatives are kept, and eight parts are shown", () => {
  expect(either(numbers(9)).args).toEqual(numbers(8));
  expect(show(list(numbers(9)))).toBe("[0, 1, 2, 3, 4, 5, 6, 7]");
  expect(show(table(Object.fromEntries(numbers(9).entries())))).toMatch(
    /^\{0: 0, 1: 1, .* 7: 7\}$/,
  );
});

test("a value is made of its callee, arguments and members, outermost first and each once", () => {
  const made = call(
    member(A, "b"),
    [list([B]), B],
    new Map([["c", table({ d: op("-", [lit(1)]) })]]),
  );
  expect(within(made).slice(1).map(show)).toEqual([
    "a.b",
    "[b]",
    "b",
    "{d: -(1)}",
    "a",
    "-(1)",
    "1",
  ]);
});

test("the parts of a very large value are not all walked", () => {
  const deep = (parts) => within(list(numbers(parts).map((it) => list([it])))).length;
  expect(deep(999)).toBe(1 + 2 * 999);
  expect(deep(3_000)).toBe(1 + 3_000);
});

describe("a chain", () => {
  const steps = (term) =>
    chainOf(term).links.map(({ name, call: made }) => name + (made ? "()" : ""));

  test.each([
    [call(member(call(ref(["a", "b"]), []), "c"), []), ["a", "b()", "c()"]],
    [member(call(call(A, []), []), "b"), ["a()", "()", "b"]],
    [call(lit(1), []), ["()"]],
    [member(lit(1), "b"), ["b"]],
  ])("has a step for each name, with the call that is made on it (%#)", (term, expected) => {
    expect(steps(term)).toEqual(expected);
  });

  test("is followed for 200 steps", () => {
    const long = numbers(300).reduce((object) => member(object, "b"), A);
    expect(dotted(long)).toBe(Array(200).fill("b").join("."));
  });
});

test("an option is a keyword in Python's spelling, or else the key of the last object that has it", () => {
  const args = [table({ maxRuns: lit(1) }), table({ maxRuns: lit(2) }), table({}), A];
  const option = (named) => optionOf({ args, named: new Map(named) }, "maxRuns").value;
  expect([option([]), option([["max_runs", lit(3)]])]).toEqual([2, 3]);
});

test.each([
  ["to_have_text", "toHaveText"],
  ["_private", "_private"],
  ["or_", "or_"],
  ["A_b", "A_b"],
])("%s is spelled %s", (name, spelled) => {
  expect(camel(name)).toBe(spelled);
});

test.each([
  [lit(""), true, false],
  [regex("a", ""), true, undefined],
  [list([lit(1)]), true, undefined],
  [list([A], true), false, true],
  [table({ a: list([]) }), true, undefined],
  [shared(table({})), false, undefined],
  [list([shared(list([]))]), false, undefined],
  [{ kind: "class" }, false, true],
  [A, false, undefined],
])(
  "a value is constant, and true or false, whatever the product does (%#)",
  (term, constant, truth) => {
    expect([isConstant(term), truthOf(term)]).toEqual([constant, truth]);
  },
);
