import { describe, expect, test } from "vitest";
import {
  alike,
  findingRows,
  from,
  judge,
  pythonFile,
  pythonTest,
  scriptFile,
  scriptTest,
} from "../../testing/fixtures/policy-findings.ts";

/** The value that policy says was expected, once the test expects another. */
async function valueIn(filesWith, code) {
  const { found } = await judge(filesWith(code), filesWith(code, '"other"'));
  return /It was (.*), and is "other"/.exec(found[0]?.message)?.[1];
}

describe("the value of `due` in JS", () => {
  const expecting = (code, due = "due") => ({
    "test/rates.ts":
      "export const RATE = 3; const OWN = 4; export { OWN as FEE }; export default 5;",
    "test/all.ts":
      'export * from "./rates"; export * as rates from "./rates"; export { FEE as COST } from "./rates";',
    "test/make.ts":
      "export default function make() { return 6; } export const again = () => make();",
    ...scriptFile(`${code};\ntest("it", () => { expect(total(1)).toBe(${due}); });`),
  });
  const is = (expression, value) => [`const due = ${expression}`, value];

  test.each([
    is("(7 - 1) * 3 / 2 + 2 ** 3", "17"),
    is("-(1)", "-1"),
    is("`${1 < 2} ${2 < 2} ${2 <= 2} ${3 <= 2}`", '"true false true false"'),
    is("`${3 > 2} ${2 > 2} ${2 >= 2} ${1 >= 2}`", '"true false true false"'),
    is("`${1 === 1} ${1 == 2} ${1 !== 1} ${1 != 2}`", '"true false false true"'),
    is("'a' + 1 + `b${2}\\n`", '"a1b2\\n"'),
    is("typeof 1", '"number"'),
    is("10n", '"10n"'),
    is("(0 || 2) + (1 && 3) + (0 && 9) + (4 || 9)", "9"),
    is("(null ?? 1) + (undefined ?? 2) + (0 ?? 9)", "3"),
    is("(!0 ? 1 : 9) + ('' ? 9 : 2)", "3"),
    is("[1, ...[2, 3]][2] + [1, 2].length", "5"),
    is("({ a: 1, ...{ a: 2, b: 3 }, ['c']: 4 }).a", "2"),
    is("({ a: 1 }).b ?? 2", "2"),
    is("({ a: { b: 1 } })?.a?.b as number", "1"),
    is("Object.freeze({ a: 1 }).a", "1"),
    is(
      "Object.keys({ a: 1 })[0] + Object.values({ a: 2 })[0] + Object.entries({ b: 3 })[0][1]",
      '"a23"',
    ),
    is("[5, 6].map((n, at) => n + at)[1]", "7"),
    is("(await Promise.all([1, (async () => 2)()]))[1]", "2"),
    is("await (async () => 1)().then((n) => n + 1)", "2"),
    is("await (async () => 1)().finally(() => 9)", "1"),
    is("/a/i", "/a/i"),
    is(`"${"a".repeat(80)}"`, `"${"a".repeat(78)}…`),
    ["let due = 1; due += 2; due *= 2", "6"],
    ["let due = 1; { let due = 2; }", "1"],
    ["let due = 1; { due = 2; }", "2"],
    ["let due; if (1 > 2) due = 1; else due = 2", "2"],
    ["let due; if (shop.isNew) due = 1", "1"],
    ["let due; switch (2) { case 1: due = 1; break; case 2: due = 2; break; }", "2"],
    ["let due = 0; for (const n of [1, 2]) due += n", "3"],
    ["let due = ''; for (const key in { a: 1, b: 2 }) due += key", '"ab"'],
    ["let due = 0, n; outer: for (n of [1, 2]) due += n", "3"],
    ["let due = 0; [1, 2].forEach((n) => { due += n; })", "3"],
    ["let due = 0; for (const [at, n] of [5, 6].entries()) due += at * n", "6"],
    ["let due = 1; while (false) due = 2", "1"],
    ["let due = 1; try { due = 2; } finally { due += 1; }", "3"],
    ["const [, a, b = 2, ...rest] = [0, 1]; const due = a + b + rest.length", "3"],
    ["const [, ...rest] = [1, 2, 3]; const due = rest[0]", "2"],
    ["const { a: { b }, c = 2, d = 9 } = { a: { b: 1 }, d: 3 }; const due = b + c + d", "6"],
    ["const due = add(1); function add(a, b = 2) { return a + b; }", "3"],
    ["const due = make(); export function make() { return 3; }", "3"],
    ["const f = (a = 9, ...rest) => a + rest[1]; const due = f(...[1, 2, 3])", "4"],
    ["function f(this: Cart, a) { return a; } const due = f(1)", "1"],
    ["const add = (a) => (b) => a + b; const due = add(1)(2)", "3"],
    ["function f() { for (const n of [1, 2]) { return n; } return 9; } const due = f()", "1"],
    ["function f() { for (const n of [1]) { break; } return 2; } const due = f()", "2"],
    ["class A { n = 1; #m = this.n + 1; get m() { return this.#m; } } const due = new A().m", "2"],
    ["class A { n = 1; constructor() { this.n = 2; } } const due = new A().n", "2"],
    ["class A { m = this.n + 1; constructor(public n = 2) {} } const due = new A().m", "3"],
    ["class A { static N = 1; static f() { return this.N + 1; } } const due = A.f()", "2"],
    ["class A { static N = 1; } A.N = 2; const due = A.N", "2"],
    ["class A { f() { return [1].map(() => this.n)[0]; } n = 2; } const due = new A().f()", "2"],
    [
      "class A { constructor(n) { this.n = n; } f() { return this.n + this.g(); } g() { return 9; } }\nclass B extends A { constructor() { super(1); } f() { return super.f() + 10; } }\nconst due = new B().f()",
      "20",
    ],
    [
      "class A { n = 1; } class B extends A { n = 1; m = 2; } const due = new B().n + new B().m",
      "3",
    ],
    ['import due from "../test/rates"', "5"],
    ['import { RATE, FEE as COST } from "../test/rates.js"; const due = RATE + COST', "7"],
    ['import * as all from "../test/all"; const due = all.RATE + all.rates.FEE + all.COST', "11"],
    ['import make, { again } from "../test/make"; const due = make() + again()', "12"],
    ['const due = require("../test/rates").RATE', "3"],
    ['const { RATE: due } = await import("../test/rates")', "3"],
  ])("after %j is %s", async (code, value) => {
    expect(await valueIn(expecting, code)).toBe(value);
  });

  test.each([
    "const all = [1]; all.unshift(2); const due = all[0]",
    "const all = { a: 1 }; all.a = shop.rate; const due = all.a",
    "const due = [...shop.all, 1][0]",
    "const due = { ...shop.usual }.a",
    "const due = { a: 1 }[shop.key]",
    "let due = 1; if (shop.isNew) due = 2",
    "let due = 1; shop.each(() => { due = 2; })",
    "let due = 1; for (let n = 0; n < 2; n++) due = 2",
    "let due = 1; do { due = 2; } while (shop.isNew)",
    "let due = 1; due++",
    "function f() { if (shop.isNew) return 1; return 2; } const due = f()",
    "class A extends Cart { n = 1; } const due = new A().n",
    "const due = 2 % 2",
    "const due = 2 * '2'",
  ])("after %j is not claimed to be known", async (code) => {
    expect(await valueIn(expecting, code)).toBeUndefined();
  });
});

describe("the value of `due` in Python", () => {
  const expecting = (code, due = "due") => ({
    "tests/rates.py": "RATE = 3\n",
    "tests/kit/__init__.py": "from .fees import *\nfrom . import fees as more\n",
    "tests/kit/fees.py": "from ..rates import RATE\nFEE = RATE + 1\n",
    "tests/kit/tax.py": "TAX = 5\n",
    ...pythonFile(`${code}\ndef test_it():\n    assert total(1) == ${due}`),
  });
  const is = (expression, value) => [`due = ${expression}`, value];

  test.each([
    is("1_000 + 0.5 - 0x10", "984.5"),
    is("10000000000000000001", '"10000000000000000001"'),
    is("None", "null"),
    is("9 if not True else 1", "1"),
    is("1 if not False else 9", "1"),
    is("1 if 1 < 2 < 3 else 9", "1"),
    is("9 if 1 < 3 < 2 else 1", "1"),
    is("1 if 2 in (2, 3) else 9", "1"),
    is("9 if 2 not in [2, 3] else 1", "1"),
    is("9 if () else 1", "1"),
    is('"a" \'b\' b"c" ""', '"abc"'),
    is('"\\x41\\u0042\\t\\"\\\n\\d"', '"AB\\t\\"\\\\d"'),
    is('R"\\n{{"', '"\\\\n{{"'),
    is('f"{{{1 + 1}}}"', '"{2}"'),
    is("([1] + [2, *[3]])[-1]", "3"),
    is("[1, 2, 3][1:][0] + [1, 2, 3][:2][-1] + [1, 2, 3][:-1][0]", "5"),
    is('{"a": 1, **{"a": 2}}["a"] + dict(b=3)["b"]', "5"),
    is("[a * b for a in (1, 2) for b in [3]][1][0]", "6"),
    is("list([1, 2])[1]", "2"),
    is("(lambda a, b=2: a + b)(1)", "3"),
    is("(n := 2) + n", "4"),
    ["a, (b, *rest) = 1, (2, 3)\ndue: int = a + b + rest[0]", "6"],
    ["due = 1\ndue: int\ndue += 2", "3"],
    ["if False:\n    due = 1\nelif True:\n    due = 2\nelse:\n    due = 3", "2"],
    ["if False:\n    due = 1\nelif None:\n    due = 2\nelse:\n    due = 3", "3"],
    ["due = 0\nfor at, n in enumerate([5, 6]):\n    due += at * n", "6"],
    ["due = 0\nfor a, b in zip([1, 2, 9], [3, 4]):\n    due += a * b", "11"],
    ['due = ""\nfor key in {"a": 1, "b": 2}:\n    due += key', '"ab"'],
    ["due = 0\nfor n in {1, 2}:\n    due += n", "3"],
    ["due = 1\nfor n in range(2, 2):\n    due = 2", "1"],
    ["try:\n    due = 1\nexcept KeyError:\n    raise\nelse:\n    due += 1", "2"],
    [
      "def f(a, /, b: int = 9, *rest, c, **more):\n    return a + b + rest[0] + c + more['d']\ndue = f(1, 2, 3, c=4, **{'d': 5})",
      "15",
    ],
    ["due = 1\ndef f():\n    due = 2\nf()", "1"],
    ["due = 1\ndef f():\n    global due\n    due = 2\nf()", "2"],
    [
      "def twice(f):\n    return lambda: f() * 2\n@twice\ndef one():\n    return 1\ndue = one()",
      "2",
    ],
    ["@mock.patch('a')\ndef one():\n    return 1\ndue = one()", "1"],
    [
      "@contextlib.contextmanager\ndef opened(n):\n    yield n + 1\nwith opened(1) as a, opened(a) as due:\n    pass",
      "3",
    ],
    [
      "class A(object):\n    def __init__(self, n):\n        self.n = n\n    @property\n    def m(self):\n        return self.n + 1\ndue = getattr(A(n=1), 'm')",
      "2",
    ],
    [
      "N = 1\nclass A:\n    N = 2\n    def f(self):\n        return N + self.N\ndue = A().f() + A.f(A())",
      "6",
    ],
    [
      "class A:\n    N = 1\n    @classmethod\n    def f(cls, a):\n        return cls.N + a\n    @staticmethod\n    def g(a):\n        return a\ndue = A.f(2) + A().g(4)",
      "7",
    ],
    [
      "class A:\n    def f(self):\n        return self.n\nclass B(A):\n    n = 0\n    def f(self):\n        self.n = 1\n        return super().f() + 1\ndue = B().f()",
      "2",
    ],
    ["from rates import RATE as due", "3"],
    ["import tests.rates\ndue = tests.rates.RATE", "3"],
    ["import kit.tax as tax, kit\ndue = tax.TAX + kit.FEE + kit.more.FEE", "13"],
    ["from .kit import tax\ndue = tax.TAX", "5"],
  ])("after %j is %s", async (code, value) => {
    expect(await valueIn(expecting, code)).toBe(value);
  });

  test.each([
    "due = [1, 2, 3][::2][1]",
    "due = [1, 2][shop.start:][0]",
    "due = [n for n in (1, 2) if n > 1][0]",
    "due = 1 in [shop.rate]",
    'due = {"a": 1}["b"]',
    "all = []\nshop.fill(all)\ndue = 1 in all",
    "all = [1]\nshop.fill(all)\ndue = (all + [2])[1]",
    "due = 1\nfor n in range(1, 2):\n    due = 2",
    "due = 1\nfor n in range(2, 0, -1):\n    due = 2",
    "due = 1\nwhile shop.more():\n    due = 2",
    "due = 1\nmatch shop.rate:\n    case 2:\n        due = 2",
    "@shop.cached\ndef one():\n    return 1\ndue = one()",
    "@shop.model\nclass A:\n    n = 1\ndue = A().n",
  ])("after %j is not claimed to be known", async (code) => {
    expect(await valueIn(expecting, code)).toBeUndefined();
  });
});

describe("a value that is not written out is shown as it is made", () => {
  findingRows(
    (n) =>
      scriptTest(
        `expect(total(1)).toBe(shop.rate([${n}, { a: shop.low }], -shop.fee, shop.tax(1).net + 1));`,
      ),
    [[1, 2, "expectation-changed", "It was rate([1, {a: …}], -(fee), ….net + 1), and is rate([2,"]],
  );
});

describe("what the product is handed may be changed by it", () => {
  const filled = (made, check) => `const all = ${made}; total(all); ${check}`;
  const REMOVED = "assertion-removed";
  findingRows(scriptTest, [
    [filled("[]", "expect(all).toEqual([1])"), filled("[]", ""), REMOVED],
    [filled("[1]", "expect(all[0]).toBe(1)"), filled("[1]", ""), REMOVED],
    [filled("{ a: { b: 1 } }", "expect(all.a.b).toBe(1)"), filled("{ a: { b: 1 } }", ""), REMOVED],
    [filled("{ a: 1 }", "assert(all.a)"), filled("{ a: 1 }", ""), REMOVED],
    [filled("{}", "expect(all.a).toBe(1)"), filled("{}", ""), REMOVED],
    [
      filled("new (class { n = 1 })()", "expect(all.n).toBe(1)"),
      filled("new (class { n = 1 })()", ""),
      REMOVED,
    ],
    [
      filled("new (class { n = [] })()", "expect(all.n).toEqual([1])"),
      filled("new (class { n = [] })()", ""),
      REMOVED,
    ],
    [filled("[]", "for (const n of all) expect(n).toBe(1)"), filled("[]", ""), REMOVED],
    ["const all = [1]; console.log(all); expect(all[0]).toBe(1)", "total(1)"],
  ]);
});

describe("the way to an assertion in JS", () => {
  const IS_3 = "expect(total(1)).toBe(3);";
  const LATER = "expect(total(1)).resolves.toBe(3)";
  const HELPER = `async function check() { ${IS_3} }`;
  findingRows(scriptTest, [
    ...from(IS_3, "assertion-guarded", [
      `shop.isOld || ${IS_3}`,
      `shop.isOld ? null : ${IS_3}`,
      `switch (shop.mode) { default: ${IS_3} }`,
      `if (shop.a) { if (shop.b) return; } ${IS_3}`,
      `for (const n of shop.all) { if (n) return; } ${IS_3}`,
      `try { shop.open(); } catch { return; } ${IS_3}`,
      `try { shop.open(); } catch { ${IS_3} }`,
      `shop.on("paid", () => { ${IS_3} });`,
      `for (const n of [1]) { if (shop.a) continue; ${IS_3} }`,
    ]),
    ...from(IS_3, "assertion-unreached", [
      `true || ${IS_3}`,
      `if (shop.a) return; else return; ${IS_3}`,
      `{ return; } ${IS_3}`,
      `for (const n of [1]) return; ${IS_3}`,
      `try { return; } finally {} ${IS_3}`,
      `try {} finally { return; } ${IS_3}`,
      `throw new Skip(); ${IS_3}`,
    ]),
    ...from(IS_3, undefined, [
      `false || ${IS_3}`,
      `if (shop.a) shop.open(); ${IS_3}`,
      `for (const n of shop.all) { if (n) break; } ${IS_3}`,
      `for (;;) { ${IS_3} break; }`,
      `(() => { if (shop.a) return; })(); ${IS_3}`,
      `shop.run({ steps: [() => { ${IS_3} }] });`,
      `render(<><Cart onOpen={() => { ${IS_3} }} /></>);`,
      `try { ${IS_3} } catch (error) { shop.report(error); }`,
      `let kept; try { ${IS_3} } catch (error) { kept = error; }`,
      `try { ${IS_3} } catch (error) { shop.last = { error }; }`,
      `try { ${IS_3} } catch (error) { return error; }`,
      `try { ${IS_3} } catch { expect.unreachable(); }`,
      `${HELPER} await check().catch((error) => { throw error; });`,
      `${HELPER} await Promise.all(shop.all.map(() => check()));`,
      `${HELPER} await (shop.a ? check() : check()); ${IS_3}`,
      `${HELPER} await check().then(() => {});`,
    ]),
    ...from(IS_3, "error-swallowed", [
      `try { ${IS_3} } catch (error) { shop.close(); }`,
      `try { ${IS_3} } catch (error) { logger.warn(error); }`,
      `try { ${IS_3} } catch (error) { const text = String(error); }`,
      `let kept = 0; try { ${IS_3} } catch { kept = 1; }`,
      `${HELPER} await check().then(() => {}, () => {});`,
      `${HELPER} await check().then(() => {}).catch(console.log);`,
    ]),
    ...from(IS_3, "assertion-not-awaited", [
      `${HELPER} check();`,
      `${HELPER} check().then(() => {});`,
    ]),
    [`try { ${IS_3} } catch {}`, `try { ${IS_3} } catch { shop.close(); }`],
    [`if (shop.a) ${IS_3}`, `if (shop.b) ${IS_3}`],
    [`${LATER};`, `shop.open(); ${LATER};`],
    ...alike(
      "await expect(total(1)).rejects.toMatchObject({ code: 4 })",
      "expect((await total(1).catch((error) => error)).code).toBe(4)",
    ),
    ["expect(() => total(1)).toThrow()", "try { total(1); throw new Error(shop.why()); } catch {}"],
    ...alike(
      "expect(render(<Cart n={1}>a b</Cart>).text).toBe(1)",
      "expect(render(<Cart n={1}>\n a\n b\n</Cart>).text).toBe(1)",
    ),
  ]);
});

describe("the way to an assertion in Python", () => {
  const IS_3 = "assert total(1) == 3";
  const caught = (kind) => `try:\n    ${IS_3}\nexcept ${kind}:\n    pass`;
  findingRows(pythonTest, [
    ...from(IS_3, "error-swallowed", [
      caught(""),
      caught("(KeyError, AssertionError)"),
      `${caught("KeyError")}\nexcept BaseException:\n    pass`,
      `async def check():\n    ${IS_3}\nawait asyncio.gather(check(), return_exceptions=True)`,
      `@contextlib.contextmanager\ndef calm():\n    try:\n        yield\n    except Exception:\n        pass\nwith calm():\n    ${IS_3}`,
    ]),
    ...from(IS_3, undefined, [
      caught("KeyError"),
      `with contextlib.suppress(KeyError):\n    ${IS_3}`,
      `with (shop.opened() as a):\n    ${IS_3}`,
      `with shop.lock:\n    ${IS_3}`,
      `with pytest.raises(Refused):\n    raise Refused()\n${IS_3}`,
      `async def check():\n    ${IS_3}\nawait asyncio.gather(check(), return_exceptions=False)`,
      `"""Due."""\n${IS_3}`,
    ]),
    [IS_3, `async def check():\n    ${IS_3}\ncheck()`, "assertion-not-awaited"],
    [IS_3, `with shop.lock:\n    return\n${IS_3}`, "assertion-unreached"],
    [IS_3, `for n in shop.all():\n    pass\nelse:\n    ${IS_3}`, "assertion-guarded"],
    [IS_3, `match shop.mode:\n    case 1:\n        ${IS_3}`, "assertion-guarded"],
    ['with pytest.raises(KeyError):\n    del total(1)["a"]', "total(1)", "assertion-removed"],
    ["with pytest.raises(Refused):\n    total(1).due", "total(1).due", "assertion-removed"],
    [
      "with pytest.raises(Refused):\n    total(1)",
      "try:\n    total(1)\nexcept Refused:\n    pass",
      "assertion-removed",
    ],
  ]);
});
