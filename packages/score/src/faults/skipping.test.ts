import { describe, expect, test } from "vitest";
import { edited, faultsIn } from "./fixtures/snippets.ts";

async function reasonFor(path, text, result) {
  const fault = (await faultsIn(path, text)).find((each) => edited(each) === result);
  return fault ? (fault.skipReason ?? "planted") : "absent";
}

/** The numbers that still get a fault. */
async function plantedNumbers(path, lines) {
  const faults = await faultsIn(path, lines.join("\n"));
  return faults
    .filter((fault) => fault.operator === "NumberLiteral" && !fault.skipReason)
    .map((fault) => Number(fault.replacement) - 1);
}

test.each([
  ["a.py", "self._logger.info(a + b)", "self._logger.info(a - b)", "Logging"],
  ["a.py", "logging.getLogger(a).debug(b)", "pass", "Logging"],
  ["a.py", "if a: log.debug(b)", "if True: log.debug(b)", "Logging"],
  ["a.py", "if a > b: log.debug(b)", "if a >= b: log.debug(b)", "planted"],
  ["a.py", "for a in b: log.debug(a)", "for a in []: log.debug(a)", "Logging"],
  ["a.ts", "try { a } catch { log.warn(b) }", "try { a } catch {}", "Logging"],
  ["a.py", "print(a * b)", "print(a / b)", "planted"],
  ["a.py", "x = math.log(a * b)", "x = math.log(a / b)", "planted"],
  ["a.py", "log.append(a)", "pass", "planted"],
  ["a.py", "raise A(404, 'b')", "raise A(404, '')", "Message wording"],
  ["a.py", "raise A(404, 'b')", "raise A(405, 'b')", "planted"],
  ["a.py", "m = 'a'\nraise B(m)", "m = ''\nraise B(m)", "Message wording"],
  ["a.py", "warnings.warn('a')", "warnings.warn('')", "Message wording"],
  ["a.py", "assert a == 'b', 'c'", "assert a == 'b', ''", "Message wording"],
  ["a.py", "assert a == 'b', 'c'", "assert a == '', 'c'", "planted"],
  ["a.py", "if __name__ == '__main__': a", "if True: a", "Entry point check"],
  ["a.py", "x = int(a.strip())", "x = int(a)", "Changes nothing"],
  ["a.py", "re.match('^a$', b)", "re.match('a$', b)", "Changes nothing"],
  ["a.py", "re.match('^a$', b)", "re.match('^a', b)", "planted"],
  [
    "a.py",
    "A = re.compile('a$'); A.fullmatch",
    "A = re.compile('a'); A.fullmatch",
    "Changes nothing",
  ],
  ["a.py", "A = re.compile('^a'); A.match(A)", "A = re.compile('a'); A.match(A)", "planted"],
  ["a.ts", "this.logger?.warn(a + b)", "this.logger?.warn(a - b)", "Logging"],
  ["a.ts", "if (a) console.error(b)", "if (true) console.error(b)", "Logging"],
  ["a.ts", "console.log('a')", "console.log('')", "Logging"],
  ["a.ts", "console.log(a * b)", "console.log(a / b)", "planted"],
  ["a.ts", "x = Math.log(a * b)", "x = Math.log(a / b)", "planted"],
  ["a.ts", "reject(new TypeError('a'))", "reject(new TypeError(''))", "Message wording"],
  ["a.ts", "assert(a === 'b', 'c')", "assert(a === 'b', '')", "Message wording"],
  ["a.ts", "assert(a === 'b', 'c')", "assert(a === '', 'c')", "planted"],
  ["a.ts", "x = Number(a.trim())", "x = Number(a)", "Changes nothing"],
])("in %s, %j becoming %j is: %s", async (path, text, result, reason) => {
  expect(await reasonFor(path, text, result)).toBe(reason);
});

test.each([
  ["a.py", '"""Module."""\ndef f():\n    "a" "b"'],
  ["a.py", "def f(a: Literal[1, 'b']) -> 'C': pass\nx: tuple[1 + 2]"],
  ["a.py", "A: TypeAlias = 'B'\nT = TypeVar('T')\nC = Callable[[int], 'D']\ntype E = F[1]"],
  ["a.py", "x = cast('A', b)"],
  ["a.py", "if typing.TYPE_CHECKING:\n    a = 1"],
  ["a.py", "__all__ = ['a']"],
  ["a.py", "@overload\ndef f(a=True): ..."],
  ["a.ts", "'use strict'; import a from 'a' with { type: 'json' }; export * from 'b'"],
  ["a.ts", "require('a'); x = import('b'); y = new URL('c', import.meta.url)"],
  ["a.ts", "type A = 'a' | -1 | true; interface B { 'c': 1 }; let d: [1] = e as 2"],
  ["a.ts", "declare const a = 1; declare enum B { C = 1 }; declare module 'd' {}"],
  ["a.ts", "class A { 'b' = c; 1() {} }; enum D { 'e' }; const { 'f': g } = h"],
  ["a.ts", "if (import.meta.vitest) { test(1 + 1) }"],
  ["a.tsx", "x = <a b='c'>1 + 2</a>"],
])("in %s, %j holds no fault at all", async (path, text) => {
  expect((await faultsIn(path, text)).map(edited)).toEqual([]);
});

test("a match pattern holds no fault, and its guard does", async () => {
  const lines = ["match a:", "    case -1 | {'b': 2 + 3j} if c > 4: pass"];
  expect(await plantedNumbers("a.py", lines)).toEqual([4]);
});

describe("# pragma: no mutate", () => {
  test.each([
    ["covers its line", ["a = 1  # pragma: no mutate", "b = 2"], [2]],
    ["may follow another pragma", ["a = 1  # pragma: no cover, no mutate"], []],
    ["means nothing in a string", ["a = 1, '# pragma: no mutate'"], [1]],
    ["covers the statement it ends", ["a = [", " 1,", "]  # pragma: no mutate", "b = 2"], [2]],
    ["covers one line within brackets", ["a = [", " 1,  # pragma: no mutate", " 2]"], [2]],
    ["covers only a header", ["if a > 1:  # pragma: no mutate", " b = 2"], [2]],
    [
      "block covers a header and its own body",
      ["if a > 1:  # pragma: no mutate block", " b = 2", "else:", " c = 3"],
      [3],
    ],
    [
      "block covers a decorated function",
      ["@a(1)", "def f():  # pragma: no mutate: block", " b = 2", "c = 3"],
      [3],
    ],
    [
      "block on its own line covers the rest of its block",
      ["def f():", " a = 1", " # pragma: no mutate block", " b = 2", " c = 3", "d = 4"],
      [1, 4],
    ],
    [
      "start and end cover what lies between",
      ["a = 1", "# pragma: no mutate start", "b = 2", "# pragma: no mutate end", "c = 3"],
      [1, 3],
    ],
  ])("%s", async (_, lines, numbers) => {
    expect(await plantedNumbers("a.py", lines)).toEqual(numbers);
  });
});

describe("// Stryker disable", () => {
  test.each([
    ["next-line covers one line", ["// Stryker disable next-line all", "", "a = 1", "b = 2"], [2]],
    [
      "lasts until restored",
      ["a = 1", "/* Stryker disable all: why */", "b = 2", "// Stryker restore all", "c = 3"],
      [1, 3],
    ],
    ["takes a list of names", ["// Stryker disable Regex, numberliteral: why", "a = 1"], []],
    ["leaves other operators alone", ["// Stryker disable Regex: NumberLiteral", "a = 1"], [1]],
    [
      "can be lifted for one operator and line",
      ["// Stryker disable all", "// Stryker restore next-line NumberLiteral", "a = 1", "b = 2"],
      [1],
    ],
    ["means nothing in a string", ["a = '// Stryker disable all'", "b = 1"], [1]],
  ])("%s", async (_, lines, numbers) => {
    expect(await plantedNumbers("a.ts", lines)).toEqual(numbers);
  });

  test("keeps the fault listed, under the same id", async () => {
    const [planted] = await faultsIn("a.ts", "a + b");
    const [skipped] = await faultsIn("a.ts", "// Stryker disable all\na + b");
    expect(skipped).toMatchObject({ id: planted.id, skipReason: "Disabled by a comment" });
  });
});
