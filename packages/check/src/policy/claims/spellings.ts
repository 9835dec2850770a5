import { type Link, camel, chainOf, nameOf, receiverOf } from "../terms/inspect.ts";
import { type Call, NO_NAMES, type Term, dict, lit, op } from "../terms/term.ts";
import type { Matching } from "./matchers.ts";

/** Chai's words, and those of `assert` and unittest less their `assert`, as Jest's. */
const MATCHERS = new Map(
  Object.entries({
    toBe: "strictEqual is",
    toEqual:
      "equal equals eq eql deepEqual deepStrictEqual listEqual dictEqual tupleEqual setEqual sequenceEqual multiLineEqual arrayEqual",
    toHaveSameItems: "countEqual members sameMembers",
    toMatchObject: "partialDeepStrictEqual containSubset",
    toBeTruthy: "ok true isTrue isOk exist exists",
    toBeFalsy: "false isFalse",
    toBeNull: "null isNone isNull",
    toBeUndefined: "undefined isUndefined",
    toBeDefined: "isDefined",
    toBeGreaterThan: "greater above gt greaterThan isAbove",
    toBeGreaterThanOrEqual: "greaterEqual least gte isAtLeast",
    toBeLessThan: "less below lt lessThan isBelow",
    toBeLessThanOrEqual: "lessEqual most lte isAtMost",
    toContain: "include includes contain contains string",
    toBeOneOf: "in oneOf",
    toMatch: "match matches",
    toHaveLength: "length lengthOf",
    toHaveProperty: "property",
    toBeInstanceOf: "isInstance instanceOf instanceof",
    toBeTypeOf: "a an typeOf",
    toThrow: "throw throws rejects",
  }).flatMap(([matcher, words]) => words.split(" ").map((word) => [word, matcher])),
);

/** Older names that Jest and Vitest have for a matcher. */
const ALIASES = new Map(
  Object.entries({
    toMatchTypeOf: "toExtend",
    toMatchObjectType: "toExtend",
    lastCalledWith: "toHaveBeenLastCalledWith",
    nthCalledWith: "toHaveBeenNthCalledWith",
    toReturn: "toHaveReturned",
    toReturnTimes: "toHaveReturnedTimes",
    toReturnWith: "toHaveReturnedWith",
    lastReturnedWith: "toHaveLastReturnedWith",
    nthReturnedWith: "toHaveNthReturnedWith",
  }),
);

const MOCK_METHODS: Record<string, string> = {
  called: "toHaveBeenCalled",
  calledOnce: "toHaveBeenCalledOnce",
  calledWith: "toHaveBeenLastCalledWith",
  calledOnceWith: "toHaveBeenCalledExactlyOnceWith",
  anyCall: "toHaveBeenCalledWith",
  anyAwait: "toHaveBeenCalledWith",
};

/** `expect(actual).not.toBe(1)`, in JS and in Playwright for Python. */
export function expectMatching(term: Term, isCalled: boolean): Matching | undefined {
  const { links } = chainOf(term);
  const at = links.findIndex(({ name }) => name === "expect" || name === "expectTypeOf");
  const start = links.findIndex(
    (link, index) => index >= at && link.call && link.name !== "configure",
  );
  const [given, last] = [links[start]?.call?.args[0], links.at(-1)];
  if (at < 0 || !given || !last || start === links.length - 1) return undefined;
  // supertest chains one `expect` on another, and none of them is a matcher.
  if (last.name === "expect") return undefined;
  if (!/^(expect|expectTypeOf|soft|poll|element|)$/.test(links[start]?.name ?? "-"))
    return undefined;
  const between = links.slice(start + 1, -1).map(({ name }) => name);
  const written = camel(last.name).replace(/^not([A-Z])/, (_, letter: string) =>
    letter.toLowerCase(),
  );
  const isChai = between.includes("to");
  if (!isCalled && !isChai) return undefined;
  const rejects = between.includes("rejects");
  return {
    actual: rejects ? op("error", [given]) : given,
    ...(isChai
      ? chaiMatcher(last)
      : { matcher: ALIASES.get(written) ?? written, args: last.call?.args ?? [] }),
    named: last.call?.named ?? NO_NAMES,
    isNegated: between.includes("not") !== last.name.startsWith("not_"),
  };
}

function chaiMatcher({ name, call }: Link): Pick<Matching, "matcher" | "args"> {
  if (name === "true" || name === "false") return { matcher: "toBe", args: [lit(name === "true")] };
  return { matcher: MATCHERS.get(name) ?? name, args: call?.args ?? [] };
}

/** `assert.equal(a, b)`, `self.assertEqual(a, b)` and `mock.assert_called_with(a)`. */
export function assertMatching(term: Call): Matching | undefined {
  const names = chainOf(term).links.map(({ name }) => camel(name));
  const own = names.at(-1) ?? "";
  const isOnAssert = names.slice(-3, -1).includes("assert");
  if (!isOnAssert && !/^assert([A-Z]|$)/.test(own)) return undefined;
  const plain = own
    .replace(/^assert/, "")
    .replace(/^doesNot/, "not")
    .replace(/^(is)?Not(?=[A-Z]|$)|^not(?=[A-Z])/i, "$1");
  const isNegated = plain.length < own.replace(/^assert/, "").length;
  const word = plain
    .replace(/^[A-Z]/, (letter) => letter.toLowerCase())
    .replace("waited", "@")
    .replace("a@", "called");

  const receiver = receiverOf(term);
  const ofMock =
    Object.hasOwn(MOCK_METHODS, word) && nameOf(term).includes("_")
      ? MOCK_METHODS[word]
      : undefined;
  if (ofMock && receiver) {
    const args = term.named.size > 0 ? [...term.args, dict(term.named)] : term.args;
    return { actual: receiver, matcher: ofMock, args, named: NO_NAMES, isNegated };
  }
  const [actual, ...args] = term.args;
  const matcher = word === "" || word === "strict" ? "toBeTruthy" : MATCHERS.get(word);
  if (!actual || !matcher) return undefined;
  const takes = /^toBe(Truthy|Falsy|Null|Undefined|Defined)$/.test(matcher) ? 0 : 1;
  return { actual, matcher, args: args.slice(0, takes), named: NO_NAMES, isNegated };
}
