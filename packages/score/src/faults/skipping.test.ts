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
  ["a.py", "x = logging.getLogger('a')", "x = logging.getLogger('')", "Logging"],
  ["a.py", "get_logger().bind(a + b)", "get_logger().bind(a - b)", "Logging"],
  ["a.py", "forget_logger('a')", "forget_logger('')", "planted"],
  ["a.py", "f(a).info('b')", "f(a).info('')", "planted"],
  ["a.py", "catalog.info('a')", "catalog.info('')", "planted"],
  ["a.py", "log.errors('a')", "log.errors('')", "planted"],
  ["a.py", "log.has_error('a')", "log.has_error('')", "planted"],
  ["a.py", "log.entry.info('a')", "log.entry.info('')", "planted"],
  [
    "a.py",
    "if a: await log.info(b)\nelif c: log.info(d)\nelse: log.info(e)",
    "if True: await log.info(b)\nelif c: log.info(d)\nelse: log.info(e)",
    "Logging",
  ],
  ["a.py", "if a: log.info(b)\nelse: c", "if True: log.info(b)\nelse: c", "planted"],
  ["a.py", "if a: log.info(b); c", "if True: log.info(b); c", "planted"],
  ["a.py", "if a and b: log.info(c)", "if a or b: log.info(c)", "planted"],
  ["a.py", "if __name__=='__main__': a(1)", "if __name__=='__main__': a(2)", "planted"],
  ["a.py", "if __name__=='__main__': a", "if False: a", "Entry point check"],
  ["a.py", "if __name__ == '__main__' or b: a", "if True: a", "planted"],
  ["a.py", "add(help='a')", "add(help='')", "Message wording"],
  ["a.py", "add(helper='a')", "add(helper='')", "planted"],
  ["a.py", "add(no_help='a')", "add(no_help='')", "planted"],
  ["a.py", "x = KeyError('a')", "x = KeyError('')", "Message wording"],
  ["a.py", "x = ErrorPage('a')", "x = ErrorPage('')", "planted"],
  ["a.py", "forewarn('a')", "forewarn('')", "planted"],
  ["a.py", "m = 'a'\nraise B(n)", "m = ''\nraise B(n)", "planted"],
  ["a.py", "m = 'a'\nreturn B(m)", "m = ''\nreturn B(m)", "planted"],
  ["a.py", "m[0] = 'a'\nraise B", "m[0] = ''\nraise B", "planted"],
  [
    "a.py",
    "class A(B, OSError): super().__init__('a')",
    "class A(B, OSError): super().__init__('')",
    "Message wording",
  ],
  ["a.py", "class A(B): super().__init__('a')", "class A(B): super().__init__('')", "planted"],
  ["a.py", "x = float(a.lstrip())", "x = float(a)", "Changes nothing"],
  ["a.py", "x = a.strip().split()", "x = a.split()", "Changes nothing"],
  ["a.py", "x = a.strip().split(b)", "x = a.split(b)", "planted"],
  ["a.py", "x = int(a.strip(b))", "x = int(a)", "planted"],
  ["a.py", "x = int(a.lower())", "x = int(a)", "planted"],
  ["a.py", "x = len(a.strip())", "x = len(a)", "planted"],
  ["a.py", "x = -0", "x = 0", "Changes nothing"],
  ["a.py", "x = ~0", "x = 0", "planted"],
  ["a.py", "re.match('a|^b', c)", "re.match('a|b', c)", "planted"],
  ["a.py", "re.fullmatch('^a$|b', c)", "re.fullmatch('^a|b', c)", "planted"],
  ["a.py", "re.fullmatch('^a', c)", "re.fullmatch('a', c)", "Changes nothing"],
  [
    "a.py",
    "class S: A = re.compile('^a')\ns.A.match",
    "class S: A = re.compile('a')\ns.A.match",
    "Changes nothing",
  ],
  ["a.py", "A = re.compile('^a')", "A = re.compile('a')", "planted"],
  ["a.ts", "debug('a')", "debug('')", "Logging"],
  ["a.ts", "appLogger.info('a')", "appLogger.info('')", "Logging"],
  ["a.ts", "f = () => log?.info(a)", "f = () => undefined", "Logging"],
  ["a.ts", "log.info(() => { a(1); b })", "log.info(() => { a(2); b })", "planted"],
  ["a.ts", "if (a) log.info(b); else c", "if (true) log.info(b); else c", "planted"],
  ["a.ts", "if (a) { log.info(b); c }", "if (true) { log.info(b); c }", "planted"],
  ["a.ts", "if (a) {}", "if (true) {}", "planted"],
  ["a.ts", "if (!a) log.info(b)", "if (a) log.info(b)", "planted"],
  ["a.ts", "console.log(a++, b += c)", "console.log(a--, b += c)", "planted"],
  ["a.ts", "console.log(a++, b += c)", "console.log(a++, b -= c)", "planted"],
  ["a.ts", "throw 'a'", "throw ''", "Message wording"],
  ["a.ts", "x = Error('a')", "x = Error('')", "Message wording"],
  ["a.ts", "x = new errors.HttpError('a')", "x = new errors.HttpError('')", "Message wording"],
  ["a.ts", "x = onError('a')", "x = onError('')", "planted"],
  ["a.ts", "x = new Map('a')", "x = new Map('')", "planted"],
  ["a.ts", "process.emitWarning('a')", "process.emitWarning('')", "Message wording"],
  ["a.ts", "warnings('a'), forewarn(b)", "warnings(''), forewarn(b)", "planted"],
  ["a.ts", "assert.equal(a, 'b')", "assert.equal(a, '')", "planted"],
  [
    "a.ts",
    "class A extends Error { constructor() { super('a') } }",
    "class A extends Error { constructor() { super('') } }",
    "Message wording",
  ],
  [
    "a.ts",
    "class A extends B { constructor() { super('a') } }",
    "class A extends B { constructor() { super('') } }",
    "planted",
  ],
  ["a.ts", "x = Number.parseInt(a.trimEnd())", "x = Number.parseInt(a)", "Changes nothing"],
  ["a.ts", "x = parseFloat(a.trim())", "x = parseFloat(a)", "Changes nothing"],
  ["a.ts", "x = Number(a.slice(b))", "x = Number(a)", "planted"],
  ["a.ts", "x = toNumber(a.trim())", "x = toNumber(a)", "planted"],
  ["a.ts", "x = Number.isNaN(a.trim())", "x = Number.isNaN(a)", "planted"],
  ["a.ts", "log.info(() => a(1))", "log.info(() => a(2))", "planted"],
  ["a.ts", "x = log[info]('a')", "x = log[info]('')", "planted"],
  ["a.ts", "throw a('b', 1)", "throw a('b', 2)", "planted"],
  ["a.ts", "invariant(a, 'b')", "invariant(a, '')", "Message wording"],
  ["a.ts", "my_assert(a, 'b')", "my_assert(a, '')", "planted"],
  ["a.ts", "forewarn('a')", "forewarn('')", "planted"],
  ["a.ts", "x = Foo.toError('a')", "x = Foo.toError('')", "planted"],
  ["a.ts", "x = Symbol('a')", "x = Symbol('')", "planted"],
  [
    "a.ts",
    "class A extends Error { b = c('d') }",
    "class A extends Error { b = c('') }",
    "planted",
  ],
  ["a.ts", "if (a && b) log.info(c)", "if (a || b) log.info(c)", "planted"],
  [
    "a.ts",
    "if (a) log.info(b); else log.warn(c)",
    "if (true) log.info(b); else log.warn(c)",
    "Logging",
  ],
  ["a.ts", "console.error(a * b)", "console.error(a / b)", "Logging"],
  ["a.py", "for a in b: c", "for a in []: c", "planted"],
  ["a.py", "while a: log.info(b)", "while False: log.info(b)", "planted"],
  ["a.py", "if a == __name__ == '__main__': b", "if True: b", "planted"],
  ["a.py", "x = __name__ == '__main__'", "x = True", "planted"],
  ["a.py", "getLoggers('a')", "getLoggers('')", "planted"],
  ["a.py", "warns('a')", "warns('')", "planted"],
  ["a.py", "raise 'a'", "raise ''", "Message wording"],
  ["a.py", "m = 'a'", "m = ''", "planted"],
  ["a.py", "A.__init__('a')", "A.__init__('')", "planted"],
  ["a.py", "class A: B.__init__('a')", "class A: B.__init__('')", "planted"],
  ["a.py", "x = -1", "x = 1", "planted"],
  ["a.py", "x = a.strip().join()", "x = a.join()", "planted"],
  ["a.py", "x = [a.strip()]", "x = [a]", "planted"],
  ["a.py", "re.match('[a]', b)", "re.match('[^a]', b)", "planted"],
  ["a.py", "re.fullmatch('a+', b)", "re.fullmatch('a', b)", "planted"],
  [
    "a.py",
    "A = re.compile('^a'); A.match; A.search",
    "A = re.compile('a'); A.match; A.search",
    "planted",
  ],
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
  ["a.py", "importlib.import_module('a')\nx = __import__('b')\n__all__ += ['c']\n('d')"],
  ["a.py", "A = typing.NewType('A', b)\nx = t.cast('C', d)\nE = t.Literal['f']"],
  ["a.py", "@typing.overload\ndef f(a=1): ...\nif TYPE_CHECKING: b(2)"],
  ["a.ts", "require.resolve('a'); x = import.meta.glob('b'); export { c } from 'd'"],
])("in %s, %j holds no fault at all", async (path, text) => {
  expect((await faultsIn(path, text)).map(edited)).toEqual([]);
});

test.each([
  ["a.py", "if TYPE_CHECKING: a = 0\nelse: a = 1\nif NO_TYPE_CHECKING: a = 2", [1, 2]],
  ["a.py", "x = cast(A[0], 1), broadcast(2), cast_to(3), f(4)", [1, 2, 3, 4]],
  ["a.py", "x = playlist[1], lists[2]\n__all__x = 3\nx__all__ = 4\ny: Alias = 5", [1, 2, 3, 4, 5]],
  ["a.py", "x = MyTypeVar(1)\nx = TypeVars(2)\nreimport_module(3)", [1, 2, 3]],
  ["a.py", "@no_overload\n@overloaded\ndef f(a=1): pass", [1]],
  [
    "a.ts",
    "required(1); a.require(2); new URL(3); x = { [4]: a }; export const b = 5",
    [1, 2, 3, 4, 5],
  ],
  [
    "a.ts",
    "namespace A { a = 1 }; class B { constructor(public c = 2) {} }; export = 3",
    [1, 2, 3],
  ],
  ["a.tsx", "x = <a b={1} />", [1]],
])("in %s, %j only looks like plumbing", async (path, text, numbers) => {
  expect(await plantedNumbers(path, [text])).toEqual(numbers);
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
    ["may be spaced and cased freely", ["a = 1  #PRAGMA:no mutate", "b = 2"], [2]],
    ["on its own line covers nothing else", ["a = 1", "# pragma: no mutate", "b = 2"], [1, 2]],
    [
      "start and end cover the lines before a pragma between them",
      [
        "# pragma: no mutate start",
        "a = 1",
        "b = 2  # pragma: no mutate",
        "c = 3",
        "# pragma: no mutate end",
        "d = 4  # pragma: no mutate",
        "e = 5",
      ],
      [5],
    ],
    [
      "block within brackets covers its line",
      ["a = [1,  # pragma: no mutate block", " 2]", "b = 3"],
      [2, 3],
    ],
    [
      "is no other pragma",
      ["a = 1  # pragma: no cover # no mutate", "b = 2  # pragma: no mutates"],
      [1, 2],
    ],
    ["block at the end covers nothing", ["a = 1", "# pragma: no mutate block"], [1]],
    [
      "block on a simple statement covers it",
      ["a = [1,", " 2]  # pragma: no mutate BLOCK", "b = 3"],
      [3],
    ],
    [
      "start with no end covers the rest, through further pragmas",
      [
        "a = 1",
        "# pragma: no mutate start",
        "b = 2  # pragma: no mutate",
        "# pragma: no mutate start",
        "c = 3",
      ],
      [1],
    ],
    [
      "end with no start covers its line",
      ["a = 1", "b = 2  # pragma: no mutate end", "c = 3"],
      [1, 3],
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
    [
      "may be spaced and cased freely",
      ["//stryker  DISABLE  next-line  all", "a = 1", "b = 2"],
      [2],
    ],
    ["means nothing inside other words", ["// Not // Stryker disable all", "a = 1"], [1]],
    [
      "next-line adds to another, past comments",
      [
        "// Stryker disable next-line all",
        "// Stryker disable next-line Regex",
        "a = 1",
        "// Stryker disable next-line all",
        "b = 2",
        "c = 3",
      ],
      [3],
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
