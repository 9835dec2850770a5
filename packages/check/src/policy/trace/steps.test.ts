import { describe, expect, test } from "vitest";
import {
  pythonFile,
  pythonTest,
  scriptFile,
  scriptTest,
} from "../../testing/fixtures/policy-findings.ts";
import { exactNames, onlyTest, stepLine, testsOf } from "../../testing/fixtures/written-out.ts";
import { vocabularyOf } from "../collect/words.ts";

describe("a test, written out,", () => {
  function stepRows(filesWith, rows) {
    test.each(Object.entries(rows))("%j does %j", async (code, steps) => {
      expect((await onlyTest(filesWith(code))).steps.map(stepLine).join("; ")).toBe(steps);
    });
  }

  stepRows(scriptTest, {
    "if (a) f(); else g();": "f() [if a]; g() [if not(a)]",
    "1 && f(); 0 && g(); 0 || h(); 1 || i();": "f(); h()",
    "f(a ?? 1, a && 1, null ?? 2, 0 ?? 3);": "f(a ?? 1, a and 1, 2, 0)",
    "if (a) { return; } else { f(); } g();": "f() [if not(a)]; g() [if not(a)]",
    "if (a) { f(); } else { return; } g();": "f() [if a]; g() [if a]",
    "if (a) return; if (b) return; f();": "f() [if not(a)] [if not(b)]",
    "while (a) { if (b) break; f(); } g();": "f() [loop while(a)] [if not(b)]; g()",
    "for (const n of [1, 2]) { f(n); return; } g();": "f(1)",
    "for (const n of [1, 2]) { if (a) return; f(n); }": "f(1) [if not(a)]; f(2) [if not(a)]",
    "for (;;) f();": "f() [loop while(true)]",
    "for (a.b of [1]);": "write a.b = 1",
    "for await (const n of f()) g();": "f() isAwaited; g() [loop f()]",
    "for (const n of range(0)) f(); for (const n of range(1)) g();":
      "range(0) isAwaited; range(1) isAwaited; g() [loop range(1)]",
    "for (const n of range(a, 0)) f();": "range(a, 0) isAwaited; f() [loop range(a, 0)]",
    "for (const n of times(0)) f();": "times(0) isAwaited; f() [loop times(0)]",
    "switch (a) { case 1: { f(); } case 2: }": "f() [if a is 1]",
    "f(a.map((n) => n), [1].forEach((n) => n));": "f(a each item(…), undefined)",
    "[1].map(a);": "[1].map(a)",
    "Object.keys({ ...a });": "Object.keys({...: spread(…)})",
    "f([5].keys(), [5].entries(), [5].values());": "f([0], [[0, 5]], [5])",
    "a.keys([5]);": "a.keys([5])",
    "f({ ...a, ...b });": "f({...: … spread …})",
    "f([1][1], [1].a, [1]['0a'], [1].a0);": "f([1].1, [1].a, [1].0a, [1].a0)",
    "f([1, ...a].length);": "f([1, …].length)",
    "dict(); list([1]);": "dict(); list([1])",
    "require(a); getattr(a, b); getattr(a, 'b', 1);":
      'require(a); getattr(a, b); getattr(a, "b", 1)',
    "f(require('node:fs'), require('assert/strict'), require('a/b'));": "f(fs, assert, b)",
    "f(a === b, a !== b, a || b, !a, this, undefined);":
      "f(a is b, a is not b, a or b, not(a), this, undefined)",
    "let n = a; n -= 1; f(n); n++; f(n);": "f(a - 1); f(++(… - 1))",
    "const [b = 1] = a, [, c] = [1], { ['d']: e } = a; f(b, c, e);": "f(a.0, undefined, a.d)",
    "const g = ({ b } = { b: 1 }, [c] = [2]) => f(b, c); g(undefined);": "f(1, 2) ^1",
    "const g = (b, ...c) => f(b, c); g(); g(1, 2, 3);": "f(undefined, []) ^1; f(1, [2, 3]) ^1",
    "const b = { a: 1 }; b.c = 2; f({ ...b });": "write {a: 1}.c = 2; f({...: spread(…)})",
    "const b = []; g(b); for (const n of b) f();": "g([]); f() [loop []]",
    "const b = [1]; g(b); for (const n of b) f(n);": "g([1]); f(1)",
    "const b = [[]]; g(b); for (const n of b[0]) f();": "g([[]]); f() [loop []]",
    "const b = [1]; b.pop(); g(b); for (const n of b) f();": "[1].pop(); g([1]); f() [loop [1]]",
    "const c = []; len(c); for (const n of c) f();": "len([])",
    "const b = {}; g(b); f(b.a);": "g({}); f({}.a)",
    "let b = 1; g(() => { let c = 1; c = 2; b = c; }); f(b);": "g(=>(undefined)); f(1 either 2)",
    "let b = 1; if (a) b = 1; f(b);": "f(1)",
    "g = 1; f(g);": "f(1)",
    "class K { static {} accessor a = 1; b; m() { f(); } } new K().m();": "f() ^1",
    "abstract class K { abstract a(): void; m(): void; m() { f(); } } new K().m();": "f() ^1",
    "class K { [a]() {} 'b'() { f(); } } new K().b();": "f() ^1",
    "class K { m = () => this.n; n = 1 } const { m } = new K(); f(m());": "f(1)",
    "class K { static n = 1; m() { return this.n; } } class L extends K { static n = 2 } f(L.n, K.a);":
      "f(2, K.a)",
    "class K { n = 1 } class L extends K { n = 2; m() { return super.n; } } f(new L().m());":
      "f(….n)",
    "class K extends Cart {} new K();": "K()",
    "@a class K {} new K();": "K()",
    "class K { set a(n) { g(); } m() { h(); } } const k = new K(); k.m; k.b = 1; f(k.b);":
      "read m; f(1)",
    "const b = { m() { return 1; } }; f(b.m(), class {});": "f(1, …)",
    "function g() { f(g); } g();": 'f(=>("g")) ^1',
    "f({ a: [() => g()] }, [1]);": "g() isAwaited; f({a: […]}, [1])",
    "f((b, c) => c);": "f(=>(given(1)))",
    "f(() => { a.b = 1; }, () => { a.b; });": "write a.b = 1; read a.b; f(=>(… = 1), =>(….b))",
    "f(<>{a}  <B /></>, <A> </A>);": "f(a element element(…), element(A))",
    "f(<A>{0}</A>, <A>b\n  c</A>);": 'f(A element 0, A element "b c")',
    "const g = async () => 1; f(g());": "f(1)",
    "const g = async () => h(); await g();": "h() ^1 isAwaited",
    "await f().finally(() => g()); await h().then(a);":
      "f() isAwaited; g() ^1 isAwaited; h(); …().then(a) isAwaited",
    "await f().catch(() => 1).then((n) => g(n));":
      "f() isAwaited swallowedAt; g(…() either 1) ^1 isAwaited",
    "await f().catch((e) => { throw e; });":
      "f() isAwaited; throw error(f()) [catch error(f())] ^1",
    "await f().then(() => g(), () => {});": "f() isAwaited swallowedAt; g() ^1 isAwaited",
    "await Promise.allSettled([f()]);":
      "f() isAwaited swallowedAt; Promise.allSettled([…()]) isAwaited swallowedAt",
    "await Promise.all(a); await Promise.race([1]);":
      "Promise.all(a) isAwaited; Promise.race([1]) isAwaited",
    "await [...f()];": "f() isAwaited",
    "await -f();": "f()",
    "step(() => { f(); });": "f() floatsAt; step(=>(…()))",
    "await step(() => { f(); });": "f(); step(=>(…())) isAwaited",
    "expect(() => { f(); }).toPass();": "f() floatsAt; expect(=>(…())); …(…).toPass()",
    "try { return; } catch { f(); } g();": "f() [catch error(undefined)]; g()",
    "try { f(); } finally { return; }": "f() swallowedAt",
    "try { f(); return; } catch { return; } g();": "f() swallowedAt",
    "try { f(); } catch (e) { const b = g(e); }":
      "f() swallowedAt; g(error(…())) [catch error(f())]",
    "try { f(); } catch (e) { assert(e); }":
      "f() swallowedAt; assert(error(…())) [catch error(f())]",
    "a.b = 1; try { f(); } catch {}": "write a.b = 1; f() swallowedAt",
    "try { f(); throw a; } catch {} g();": "f(); raises raises(f()); g()",
    "try { f(); g(); fail(h()); } catch {}": "f(); g(); h() isAwaited; raises raises(g())",
    "try { f(); fail(); g(); } catch {}": "f(); g(); raises raises(g())",
    "if (!a) return; f();": "f() [if a]",
    "if (a) { if (b) return; f(); } g();": "f() [if a] [if not(b)]; g() [if not(a and b)]",
    "a && f(); a || g(); a ?? h(); a ? i() : j();":
      "f() [if a]; g() [if not(a)]; h() [if not(a)]; i() [if a]; j() [if not(a)]",
    "switch (a) { case 1: f(); break; default: g(); }": "f() [if a is 1]; g() [if a is default]",
    "for (const n of a) f(n); for (const k in a) f();": "f(item(a)) [loop a]; f() [loop keys(a)]",
    "for (let n = a; n; n = g()) f();": "g() [loop while(a)]; f() [loop while(a)]",
    "a.forEach((n, at) => f(n, at)); a.forEach(h);":
      "f(item(a), index(a)) [loop a] ^1; a.forEach(h)",
    "const { b, ...c } = a, [d, ...e] = a; f(b, c, d, e);": "f(a.b, rest(a), a.0, rest(a))",
    "f(...a, a[b]); tag`x${1}`;": 'f(spread(a), a.[$b]); tag(["x", ""], 1)',
    "a.b = 1; a.c; delete a.d; void f();": "write a.b = 1; read a.c; f()",
    "const b = [1]; b.push(2); f(b[0]);": "[1].push(2); f([1].0)",
    "let b = 1; if (a) b = 2; if (c) b = 3; f(b);": "f(either(1, 2, 3))",
    "const g = () => h(), k = () => g(); k();": "h() ^2",
    "function g() { return g(); } g();": "g() ^1",
    "function* g() {} class K { m() {} } f(K, new K().n);": "f(K, ….n)",
    "f((n) => g(n), () => { h(); console.log(); }, () => {});":
      "g(given(0)) isAwaited; h(); console.log(); f(=>(…(…)), =>(…()), =>(undefined))",
    "setTimeout(() => { f(); });": "f() [later setTimeout]; setTimeout(=>(…()))",
    "await f(); await [g(), a ? h() : 1]; i();":
      "f() isAwaited; g() isAwaited; h() [if a] isAwaited; i()",
    "const g = async () => { f(); }; g();": "f() ^1 floatsAt",
    "await f().then((n) => g(n));": "f() isAwaited; g(f()) ^1 isAwaited",
    "try { f(); } catch (e) { g(); } finally { h(); }":
      "f() swallowedAt; g() [catch error(f())]; cleanup h()",
    "try { f(); } catch (e) { if (a) throw e; }": "f(); throw error(f()) [catch error(f())] [if a]",
    "try { f(); } catch (e) { warn(e); e.a; }":
      "f() swallowedAt; warn(error(…())) [catch error(f())]; read error(…()).a [catch error(f())]",
    "try { f(); } catch (e) { forewarn(e); }": "f(); forewarn(error(…())) [catch error(f())]",
    "f(<A b='c'> d </A>);": 'f(element(A, "b" JSXAttribute "c", "d"))',
  });

  stepRows(scriptFile, {
    "f(); const a = g(); after(() => h()); before(() => i()); it('a', () => { j(); });":
      "setup f(); setup i() isAwaited; j(); cleanup h() isAwaited",
    "afterAll(() => { f(); }); describe('a', () => { afterEach(() => { g(); }); it('b', () => {}); });":
      "cleanup g(); cleanup f()",
    "it('a');": "setup mark todo()",
    "xit('a', () => {});": "setup mark skip()",
    "fdescribe('a', () => { it('b', () => {}); });": "setup mark only()",
    "it.runIf(a).skipIf(b)('a', () => {});": "setup mark skip(not(a)); setup mark skip(b)",
    "it('a', { retry: 1, other: 2 }, () => {}, 3);": "setup mark retry(1); setup mark timeout(3)",
    "(a ? it.skip : it.only).slow('a', () => {});":
      "setup mark skip(a); setup mark only(not(a)); setup mark slow()",
    "if (a) it('a', () => {});": "setup mark skip(not(a))",
    "for (const n of a) it('a', () => {});": "",
    "describe('a'); describe('b', a); it('c', () => { f(); });": "f()",
    "beforeEach(a); it('a', a);": "setup beforeEach(a)",
    "f(() => { g(); }); it('a', () => {});": "setup f(=>(…()))",
    "f(); describe('a', () => { g(); it('b', () => {}); h(); }); i();":
      "setup f(); setup i(); setup g(); setup h()",
    "describe('a', () => { beforeEach(() => { f(); }); }); it('b', () => {});": "",
    "beforeEach(() => { f(); }); describe('a', () => { beforeAll(() => { g(); }); it('b', () => {}); });":
      "setup g(); setup f()",
    "it('a', wrap(() => { f(); }));": "setup wrap(=>(…())); f()",
    "it.each`a | b\n${1} | ${2}\n${3} | ${4}`('a', ({ a, b }) => { f(a, b); });": "f(1, 2)",
    "describe.each([1])('a', (n) => { it.for([[2]])('b', (m) => { f(n, m); }); });": "f(1, [2])",
    "it.each([{ a: 1 }])('a', ({ a }, { b }) => { f(a, b); });": "f(1, b)",
    "it.extend(a)('a', ({ b, ...c }) => { f(b); });": "f(b)",
    "it.extend({ a: [1, 2], b: ({ b }, use) => use(b) })('a', ({ a, b }) => { f(a, b); });":
      "f([1, 2], b)",
    "it.extend({ a: ({}, use) => { f(); use(); }, b: ({ a }, use) => use(1) })('a', ({ a, b }) => { g(a); });":
      "setup f(); g(undefined)",
    "it.extend({ a: () => { f(); } })('a', () => {});": "",
    "import type A from 'a'; import B, { c as d, 'e f' as g } from 'a'; it('a', () => { f(A, B, d, g); });":
      "f(A, B, c, e f)",
    "enum A { B } const c = 1; export { c as d }; export default class K { n = 2 } it('a', () => { f(d, new K().n); });":
      "f(1, 2)",
    "it('a', () => { f(n); }); const n = 1; export function f(a) { g(a); }": "g(1) ^1",
    "describe.skip('a', () => { it.fails('b', { todo: a, fails: b }, () => {}); });":
      "setup mark skip(); setup mark fails(); setup mark todo(a); setup mark fails(b)",
    "test.extend({ a: async ({}, use) => { f(); await use(1); g(); } })('a', ({ a, b }, c) => { h(a, b, c); });":
      "setup f(); cleanup g(); h(1, b, testInfo)",
    "test.each(a)('a', (b, c, d, e) => { f(b, c, d, e); });":
      "f(item(a), second(item(…)), third(item(…)), testContext)",
  });

  stepRows(pythonFile, {
    "@pytest.fixture\ndef a():\n    f()\n    yield 1\n    g()\n@pytest.fixture\ndef b(a):\n    return a\ndef test_it(a, b, c):\n    h(a, b, c)":
      "setup f(); cleanup g(); h(1, 1, c)",
    "class TestIt:\n    def setup_method(self): f(2)\n    def setup_class(cls): f(1)\n    def test_it(self): pass":
      "setup f(1) ^1; setup f(2) ^1",
    "class It(TestCase):\n    def setUpClass(cls): f(1)\n    def asyncSetUp(self): f(2)\n    def asyncTearDown(self): f(3)\n    def tearDown(self): f(4)\n    def test_it(self): pass":
      "setup f(1) ^1; setup f(2) ^1; cleanup f(3) ^1; cleanup f(4) ^1",
    "@patch('a')\ndef test_it(a):\n    f(a)": 'setup mark patch("a"); f(patch("a"))',
    "@patch('a')\n@patch.object(b, 'c')\ndef test_it(d, e):\n    f(d)":
      'setup mark patch("a"); setup mark patch.object(b, "c"); f(….object(b, "c"))',
    "@patch\n@patch.dict(a, b)\n@dispatch(a)\n@a.object(b, c)\ndef test_it(d):\n    f(d)":
      "setup mark patch; setup mark patch.dict(a, b); setup mark dispatch(a); setup mark a.object(b, c); f(d)",
    "f()\npytestmark = [a, b]\n@c\nclass TestIt:\n    pytestmark = d\n    @e\n    def test_it(self): pass":
      "setup f(); setup mark a; setup mark b; setup mark c; setup mark d; setup mark e",
    "@fixture(params=[1])\ndef a(): pass\n@fixture(params=c)\ndef b(): pass\ndef test_it(a, b): pass":
      "rows [1]",
    "@fixture\ndef a(): f()\ndef test_it(*a): pass": "",
    "@fixture\ndef a(): f()\n@parametrize('a', [1])\ndef test_it(a): g(a)": "g(1)",
    "@fixture\ndef a(): f()\n@other('a')\n@usefixtures\ndef test_it(): pass":
      'setup mark other("a"); setup mark usefixtures',
    "@parametrize('a, b', [param(1, 2, marks=[c])])\ndef test_it(a, b): f(a, b)":
      "setup mark c; f(1, 2)",
    "@parametrize('a, b', [row(1, 2)])\ndef test_it(a, b): f(b)": "f(…(1, 2).1)",
    "@parametrize('a', [(1, 2)])\ndef test_it(a): f(a)": "f([1, 2])",
    "@parametrize('a', b)\n@parametrize('c')\n@parametrize\ndef test_it(a, c): f(a, c)":
      "f(item(b), c)",
    "@parametrize(NAMES, [1])\ndef test_it(a): f(a)": "f(a)",
    "class Base:\n    def test_it(self): f()\nclass TestIt(Base):\n    def test_it(self): g()":
      "g()",
    "class TestIt:\n    setUp = 1\n    def teardown_method(self): g()\n    def test_it(self): f()":
      "f(); cleanup g() ^1",
    "class It(a, b.AsyncTestCase):\n    def test_it(self): f()": "f()",
    "def twice(test):\n    def run():\n        f()\n        test()\n    return run\n@twice\ndef test_it(): g()":
      "f() ^1; g() ^1",
    "def now(test): test()\n@now\ndef test_it(): g()": "g() ^1",
    "import a.b, d.e as g\nfrom h import i as j\nfrom k import *\ndef test_it(): f(a.b, g, j)":
      "f(b, e, i)",
  });

  stepRows(pythonTest, {
    "{f(n) for n in a}; {n: g() for n in a}; (h() for n in a)":
      "f(item(a)) [loop a]; g() [loop a]; h() [loop a]",
    "f(a[1, 2], a[1:], not a, a if b else c, **a)":
      'f(a.[<index 1,2>], a slice 1 slice ":", not(a), ?(b, a, c), spread(a))',
    "with a():\n    f()\nwith raises(b):\n    g()": "a(); f(); g(); raises(b)",
    "def g():\n    yield 1\nf(g())": "f(yields(1))",
    "f(-a, a + b, a and b, a < b < c, a is not b, {a}, ())":
      "f(-(a), a + b, a and b, … < … and … < …, a is not b, set(a), [])",
    "f(n for n in a)": "f(a each item(…))",
    "f([n for n in a if n], {**a})": "f(a each … filter …, {...: spread(…)})",
    "f([1, 2, 3][1:2], [1, 2][:], 1 in {1}, 'a' in {'a': 1})":
      'f([2], [1, 2], 1 in set(1), "a" in {a: 1})',
    "zip([1], a); dict([1])": "zip([1], a); dict([1])",
    "enumerate([1], start=1); tuple({1})": "enumerate([1], 1); tuple(set(1))",
    "f({'a': 1}.items()); a.map(lambda: 1)": 'f([["a", 1]]); a.map(=>(1))',
    "f('\\r\\n\\'\\\\', '', f'{a}', rf'\\n{{', '\\xe9\\u00C9')":
      'f("\\r\\n\'\\\\", "", text(a), "\\\\n{", "éÉ")',
    "f(9007199254740991, 1j)": 'f(9007199254740991, "1j")',
    "del a.b, c\nraise": "del([….b, c]); throw null",
    "assert a, f()": "assert a",
    "[b, c] = 1, 2\n(d, e) = 3, 4\nf(b, c, d, e)": "f(1, 2, 3, 4)",
    "if a:\n    f()\nelif b:\n    g()\nelse:\n    h()":
      "f() [if a]; g() [if not(a)] [if b]; h() [if not(a)] [if not(b)]",
    "if 1:\n    b = 1\nf(b)": "f(1)",
    "while a:\n    if b:\n        break\n    f()": "f() [loop while(a)] [if not(b)]",
    "for n in a:\n    pass\nelse:\n    f()": "f() [if exhausted()]",
    "match a:\n    case 1:\n        f()": "f() [if a case case_pattern(1)]",
    "b = 1\ndef g():\n    nonlocal b\n    b = 2\n    c = 3\ng()\nf(b, c)": "f(2, c)",
    "def g(a, b=1, *, c=2, **d):\n    f(a, b, c, d)\ng(b=3, a=4, e=5)": "f(4, 3, 2, {e: 5}) ^1",
    "def g():\n    return\nf(g())": "f(null)",
    "def a(h): return lambda: h() + 1\ndef b(h): return lambda: h() * 5\n@a\n@b\ndef g(): return 1\nf(g())":
      "f(6)",
    "@wraps(a)\n@cached_property\n@asynccontextmanager\n@mock.patch.object(a)\n@mark.slow\ndef g(): f()\ng()":
      "f() ^1",
    "@wraps(a)\n@b\ndef g(): pass": "b(=>(undefined)) isAwaited; wraps(a)(b(=>(undefined)))",
    "class A(ABC):\n    def m(self): f(super().n)\nA().m()": "super() ^1; f(…().n) ^1",
    "class A:\n    n = 1\nclass B(object, A):\n    def m(self): f(super().n)\nB().m()": "f(1) ^1",
    "class A:\n    @cached_property\n    def m(self): return 1\nf(A().m)": "f(1)",
    "with a as b, f() as c:\n    g(b, c)": "f() isAwaited; g(a, f())",
    "with a:\n    f()\n    return\ng()": "f()",
    "with suppress(Exception):\n    f()\n    return\ng()":
      "suppress(Exception); f() swallowedAt; g()",
    "with suppress:\n    f()": "f()",
    "with raises(Exception):\n    f()\n    assert a":
      "f(); assert a swallowedAt; raises(Exception)",
    "with raises(KeyError):\n    assert a": "assert a; raises(KeyError)",
    "with warns():\n    f()": "f(); warns()",
    "def g():\n    return 1\nwith g() as b:\n    f(b)": "f(1)",
    "@contextmanager\ndef g():\n    h()\n    yield\n    i()\nwith g():\n    f()":
      "h() ^1; f(); i() ^1",
    "try:\n    f()\nexcept* (A, Error) as e:\n    pass\nfinally:\n    g()":
      "f() swallowedAt; cleanup g()",
    "try:\n    return\nexcept A:\n    pass\nelse:\n    f()": "",
    "try:\n    f()\nexcept Error:\n    pass\nelse:\n    g()": "f() swallowedAt; g()",
    "for n in a:\n    if n:\n        continue\n    f()\ng()": "f() [loop a] [if not(item(a))]; g()",
  });

  test("has the words of its names, keys, texts, patterns and classes", async () => {
    const code = "class K { inner = 1 } a().b({ c: 'd e' }, /f/, K, 7);";
    const { steps } = await onlyTest(scriptTest(code));
    const { words } = vocabularyOf(steps.map(({ term }) => term));
    expect([...words].sort().join(" ")).toBe("K a b c class d e f inner");
  });
});

describe("a name in a test", () => {
  const read = (filesWith) => async (code) =>
    (await onlyTest(filesWith(code))).steps.map(stepLine).join("; ");
  exactNames(read(scriptTest), [
    "a.«then»(() => f());",
    "[1].«map»(() => f());",
    "«setInterval»(() => { f(); });",
    "a.«mockImplementation»(() => { f(); });",
    "«waitFor»(() => { f(); });",
    "const b = []; «sorted»(b); for (const n of b) f();",
    "const b = [1]; b.«push»(2); for (const n of b) f();",
    "class K extends «ABC» {} new K();",
    "try { f(); } catch (e) { «logger».a(e); }",
    "try { f(); } catch (e) { «log».a(e); }",
    "«Object».keys({});",
  ]);
  exactNames(read(pythonTest), [
    "«tuple»([1])",
    "@«wraps»\ndef g(): pass",
    "@a.«step»\ndef g(): pass",
    "try:\n    f()\nexcept «TimeoutError»:\n    pass",
    "try:\n    f()\nexcept «BaseException»:\n    pass",
    "with «RaisesGroup»(Error):\n    return\nf()",
  ]);
});

test("helpers are followed sixteen calls deep, counting the test and its file", async () => {
  const chain = Array.from({ length: 20 }, (_, at) => `const f${at} = () => f${at + 1}();`);
  const { steps } = await onlyTest(scriptTest(`${chain.join("")} f0();`));
  expect(steps.map(({ trail }) => trail.length)).toEqual([15]);
});

test("a table has a test for each row, and tables of up to 64 combinations one for each", async () => {
  const counted = async (files) => (await testsOf(files)).length;
  const table = (name, length) =>
    `@parametrize("${name}", [${Array.from({ length }, (_, at) => at).join()}])\n`;
  const grid = (a, b) =>
    counted(pythonFile(`${table("a", a)}${table("b", b)}def test_it(a, b): pass`));
  // Past that, each row of the second table is tried with the first row of the first.
  expect([await grid(8, 8), await grid(5, 13)]).toEqual([64, 5 + 12]);
  expect(await counted(scriptFile("it.each`a | b\n${1} | ${2}\n${3} | ${4}\n${5}`('a', a);"))).toBe(
    2,
  );
});

test.each([
  [
    scriptFile("describe('a', { tags: ['b'] }, () => { it('c', { tag: 'd' }, () => {}); });"),
    ["b", "d"],
  ],
  [scriptFile("it('a', { tag: [1, b, 'c'] }, () => {});"), ["c"]],
  [
    pythonFile("@pytest.mark.slow\n@mock.patch('a')\n@mark.live(1)\ndef test_it(): pass"),
    ["slow", "live"],
  ],
])("a test has the tags of its groups, and its own (%#)", async (files, tags) => {
  expect((await onlyTest(files)).tags).toEqual(tags);
});

describe("what a test imports", () => {
  const stepsWith = async (helpers, files) =>
    (await onlyTest({ ...helpers, ...files })).steps.map(stepLine).join("; ");
  const KIT = { "test/kit.ts": "start(); export let n = 1; export default () => 2;" };

  test.each([
    ["import '../test/kit'; it('a', () => { f(n); });", "setup start(); f(n)"],
    [
      "import '../test/kit'; import g from '../test/kit'; it('a', () => { f(g()); });",
      "setup start(); f(2)",
    ],
    ["it('a', () => { f(require('../test/kit').n); });", "f(1)"],
    [
      "it('a', () => { const kit = require('../test/kit'); kit.n = 3; f(kit.n, kit.other); });",
      "f(3, other)",
    ],
    ["import type { n } from '../test/kit'; it('a', () => { f(n); });", "f(n)"],
  ])("in %j is read once, and its effects count only at the top: %s", async (code, steps) => {
    expect(await stepsWith(KIT, scriptFile(code))).toBe(steps);
  });

  test("is a fixture of the nearest conftest.py, which may ask for the one that it overrides", async () => {
    const conftests = {
      "conftest.py": "start()\n@fixture\ndef a(): return 1\n@fixture\ndef b(): return 5",
      "tests/conftest.py": "@fixture\ndef a(a): return a + 1",
      "other/conftest.py": "@fixture\ndef b(): return 9",
    };
    expect(await stepsWith(conftests, pythonFile("def test_it(a, b): f(a, b)"))).toBe("f(2, 5)");
  });

  test.each([
    [
      scriptTest("f(shop.a, total, assert, other);"),
      ["src/shop.ts", "src/shop.ts", undefined, undefined],
    ],
    [
      {
        "kit/__init__.py": "",
        "kit/fees.py": "",
        ...pythonTest("import kit\nfrom kit import fees, b\nf(kit.fees.a, fees.a, kit.a, b)"),
      },
      ["kit/fees.py", "kit/fees.py", "kit/__init__.py", "kit/__init__.py"],
    ],
  ])("of the product is known by its file (%#)", async (files, expected) => {
    const { steps } = await onlyTest(files);
    expect(steps.at(-1).term.args.map(({ file }) => file)).toEqual(expected);
  });
});
