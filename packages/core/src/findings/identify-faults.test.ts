import { describe, expect, test } from "vitest";
import { reportOf } from "../fixtures/reports.ts";
import { sourceLines } from "../score/source-lines.ts";
import { codeTokens } from "./code-tokens.ts";
import { identifyFaults } from "./identify-faults.ts";
import { matchFaults } from "./match-faults.ts";
import { pairBy } from "./pair-by.ts";

/** `«a:1»` is a fault with the id `a` in the code `1`, and `«a:1→2»` gives its replacement. It lies in the last `def` above. */
function report(files, details = {}) {
  const FAULT = /«(\w+):([^»→]*)(?:→([^»]*))?»/g;
  const plain = (text) => text.replace(FAULT, "$2");
  const fileOf = (marked) => {
    const source = plain(marked);
    const lines = sourceLines(source);
    const mutants = [...marked.matchAll(FAULT)].map(
      ({ 1: id, 2: code, 3: replacement = "0", index }) => {
        const above = plain(marked.slice(0, index));
        const location = {
          start: lines.positionAt(above.length),
          end: lines.positionAt(above.length + code.length),
        };
        return {
          id,
          mutatorName: "Any",
          replacement,
          location,
          enclosing: above.match(/(?<=def )[\w.]+/g)?.at(-1),
        };
      },
    );
    return { source, mutants };
  };
  const named = typeof files === "string" ? { "a.py": files } : files;
  return {
    ...reportOf([], details),
    files: Object.fromEntries(Object.entries(named).map(([path, text]) => [path, fileOf(text)])),
  };
}

/** Such as `Aa Bb`: each later fault, with the earlier one that it is. */
const matched = (before, after, details) =>
  [...matchFaults(report(before), report(after, details))]
    .map((pair) => pair.join(""))
    .sort()
    .join(" ");
const words = (letter, length) => Array.from({ length }, (_, at) => `${letter}${at}`).join(" ");

test("code is the same tokens however it is formatted", () => {
  const { tokens, tokenAt } = codeTokens("Fee( 0XFF, 9E1, 'é$' )<=x;");
  expect(tokens).toEqual(["Fee", "0xff", "9e1", "é$", "<", "=", "x"]);
  expect([0, 1, 5, 6, 99].map(tokenAt)).toEqual([0, 1, 1, 2, 7]);
});

test("items pair up by each key in turn, where both sides have equally many", () => {
  expect(
    pairBy(
      ["a1", "a2", "b3", "c4"],
      ["a5", "a6", "b7", "b3"],
      [(item) => item[0], (item) => item[1]],
    ),
  ).toEqual({
    pairs: [
      ["a1", "a5"],
      ["a2", "a6"],
      ["b3", "b3"],
    ],
    before: ["c4"],
    after: ["b7"],
  });
});

describe("in a function that lasts, a fault", () => {
  const [P, Q, R] = ["p", "q", "r"].map((letter) => words(letter, 30));

  test.each([
    ["is itself in a file that has not changed", "x = «a:1»", "x = «a:1»", "aa"],
    ["is known through reformatting", "f(«a:1», «b:1»)", "f(\n  «A:1»,\n  «B:1»,\n)", "Aa Bb"],
    [
      "is known by all that is around it",
      `${P}\nx «a:1»\n${Q}`,
      `${P}\nx «N:1»\n${R}\nx «M:1»\n${Q} ${P}\nx «A:1»\n${Q}`,
      "Aa",
    ],
    [
      "is known from a new twin by what comes before",
      `${P}\nx «a:1»\n${Q}`,
      `${R}\nx «N:1»\n${P}\nx «A:1»\n${R}`,
      "Aa",
    ],
    [
      "is known from a new twin by what comes after",
      `${P}\nx «a:1»\n${Q}`,
      `${R}\nx «N:1»\n${R}\nx «A:1»\n${Q}`,
      "Aa",
    ],
    [
      "is known from a new twin by its nearest lines",
      "a b c d e\nx «a:1»\nf g h i j",
      "x «N:1»\nz a b c d e «M:1» f g h i j\na b c d e\nx «A:1»\nf g h i j z",
      "Aa",
    ],
    [
      "is known by its line when lines change places",
      "x = «a:1»\ny = «b:1»",
      "y = «B:1»\nx = «A:1»",
      "Aa Bb",
    ],
    ["is known by its place in its line", "p\n«a:1» + «b:1»\nq", "r\n1 + «B:1»\ns", "Bb"],
    [
      "is known by five tokens on each side",
      "x a b c d e «a:1» f g h i j x",
      "y a b c d e «A:1» f g h i j y",
      "Aa",
    ],
    ["is not known by four before", "x b c d e «a:1» f g h i j", "y b c d e «A:1» f g h i j", ""],
    ["is not known by four after", "a b c d e «a:1» f g h i x", "a b c d e «A:1» f g h i y", ""],
    ["is known by its fingerprint when all around it changes", "x «a:1» x", "y «a:1» y", "aa"],
    [
      "does not lose its id to a twin that took its fingerprint",
      "x = «a:1»",
      "y = «a:1»\nx = «b:1»",
      "ba",
    ],
    [
      "is known by how its block starts",
      "«a:if x:\n  one→if y:\n  one»",
      "«A:if x:\n  two→if y:\n  two»",
      "Aa",
    ],
    ["is not another edit of the same code", "x = «a:1→2»", "x = «A:1→3»\ny", ""],
    ["is not the same edit of other code", "x = «a:1»", "x = «A:2»", ""],
    [
      "is known whatever changes far along its line",
      `x ${P} «a:1» ${Q} x`,
      `y ${P} «A:1» ${Q} y ${R} ${words("p", 30).slice(-19)} «N:1» ${words("q", 5)}`,
      "Aa",
    ],
    [
      "is known when what it calls is renamed",
      "def main\nold(«a:1»)\ndef Cart.old\n«b:2»",
      "def main\nnew(«A:1»)\ndef Cart.new\n«B:2»",
      "Aa Bb",
    ],
    [
      "is not known when it calls something else",
      "def main\none(«a:1»)\ndef one\n«b:2»\ndef two\n«c:3»",
      "def main\ntwo(«A:1»)\ndef one\n«B:2»\ndef two\n«C:3»",
      "Bb Cc",
    ],
    [
      "stays in its own function",
      "def f\nx «a:1»\ndef g\nx «b:1»",
      "def g\nx «B:1»\ndef f\nx «A:1»",
      "Aa Bb",
    ],
  ])("%s", (_, before, after, pairs) => expect(matched(before, after)).toBe(pairs));
});

describe("a fault whose code has moved", () => {
  const body = (ids, from = 0) =>
    [...ids].map((id, at) => `v${from + at} = «${id}:${from + at + 1}»\n`).join("");
  const [f, g] = ["f", "g"].map((name) => (ids, from) => `def ${name}\n${body(ids, from)}`);
  const inline = (name, ids, gap) =>
    `def ${name}\n${[...ids].map((id, at) => `«${id}:${at + 1}»`).join(gap)}`;

  test.each([
    [
      "leaves those of a later file as they are",
      { "a.py": f("a"), "b.py": g("b", 5) },
      { "a.py": g("A"), "b.py": g("b", 5) },
      "Aa bb",
    ],
    ["follows a renamed function", f("a"), g("A"), "Aa"],
    ["follows a renamed file", { "a.py": f("a") }, { "b.py": f("A") }, "Aa"],
    [
      "follows its file among twins",
      { "a.py": f("a"), "b.py": f("b") },
      { "b.py": g("B"), "a.py": g("A") },
      "Aa Bb",
    ],
    [
      "follows its file's name among twins",
      { "x/a.py": f("a"), "x/b.py": f("b") },
      { "yy/b.py": f("B"), "yy/a.py": f("A") },
      "Aa Bb",
    ],
    [
      "follows its function's name among twins",
      { "a.py": f("a") + g("b") },
      { "b.py": g("B") + f("A") },
      "Aa Bb",
    ],
    [
      "is not taken from a file that is still there",
      { "a.py": f("a") },
      { "a.py": f("a"), "b.py": f("N") },
      "aa",
    ],
    ["follows a function that is renamed and half alike", f("ab"), g("A") + body("N", 7), "Aa"],
    ["does not follow one that is less alike", f("ab"), g("A") + body("NM", 7), ""],
    ["goes to the likest function", f("abcd"), `${g("NM")}def h\n${body("ABC")}`, "Aa Bb Cc"],
    [
      "goes to the function of its name before a liker one",
      { "a.py": f("abcd") },
      { "b.py": g("NMO") + f("AB") },
      "Aa Bb Oc",
    ],
    [
      "follows three lines that are extracted",
      f("k", 9) + body("abc"),
      f("K", 9) + g("ABC"),
      "Aa Bb Cc Kk",
    ],
    ["does not follow two", f("k", 9) + body("ab"), f("K", 9) + g("AB"), "Kk"],
    ["does not follow two that are inlined", f("k", 9) + g("ab"), f("K", 9) + body("AB"), "Kk"],
    [
      "does not follow three faults of one line",
      `${f("k", 9)}«a:1» «b:2» «c:3»`,
      `${f("K", 9)}def g\n«A:1» «B:2» «C:3»`,
      "Kk",
    ],
    [
      "follows five edits through a new name and a new layout",
      inline("f", "abcde", " "),
      inline("g", "ABCDE", "\n"),
      "Aa Bb Cc Dd Ee",
    ],
    ["does not follow four", inline("f", "abcd", " "), inline("g", "ABCD", "\n"), ""],
    [
      "follows four that keep their name",
      { "a.py": inline("f", "abcd", " ") },
      { "b.py": inline("f", "ABCD", "\n") },
      "Aa Bb Cc Dd",
    ],
  ])("%s", (_, before, after, pairs) => expect(matched(before, after)).toBe(pairs));

  test("is not taken from a file that the later run did not look for", () => {
    expect(
      matched({ "a.py": f("a") }, { "b.py": f("A") }, { wholeRepository: false, paths: ["b.py"] }),
    ).toBe("");
  });

  test.each([
    [20, 1],
    [21, 0],
  ])("is followed by a line that %i functions hold: %i", (holders, pairs) => {
    const before = Array.from({ length: holders }, (_, at) => `def f${at}\nx = «a${at}:1»\n`).join(
      "",
    );
    expect(matchFaults(report(before), report("def g\nx = «A:1»\n")).size).toBe(pairs);
  });
});

describe("a fault's finding", () => {
  const neighbour = (text, aliases = {}) => ({
    report: report(text),
    aliases: new Map(Object.entries(aliases)),
  });
  const identified = (text, neighbours, known = {}) =>
    Object.fromEntries(identifyFaults(report(text), neighbours, new Map(Object.entries(known))));

  test("is that of the nearest run with its code, then its old alias, then its fingerprint", () => {
    const neighbours = [neighbour("x = «a:1»", { a: "first" }), neighbour("x = «z:1»\ny = «b:2»")];
    expect(
      identified("x = «A:1»\ny = «B:2»\nz = «C:3»\nw = «D:4»", neighbours, {
        A: "stale",
        C: "old",
      }),
    ).toEqual({ A: "first", B: "b", C: "old" });
  });

  test("is new, and the same each time, where its fingerprint names code that has moved on", () => {
    const identify = () => identified("y = «a:1»\nx = «b:1»", [neighbour("x = «a:1»")]);
    const aliases = identify();
    expect(aliases).toEqual({ b: "a", a: expect.stringMatching(/^[\da-f]{16}$/) });
    expect(identify()).toEqual(aliases);
  });

  test("is never another fault's, even when that one has its hash", () => {
    const { a: hash } = identified("«a:1» «b:2»", [], { b: "a" });
    const { a } = identified("«a:1» «b:2» «c:3»", [], { b: "a", c: hash });
    expect(a).toMatch(/^[\da-f]{16}$/);
    expect(a).not.toBe(hash);
  });
});
