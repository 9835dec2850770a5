import { describe, expect, test } from "vitest";
import {
  browserTest,
  pythonFile,
  pythonTest,
  scriptFile,
  scriptTest,
} from "../../testing/fixtures/policy-findings.ts";
import { memorySnapshot } from "../../testing/memory-change.ts";
import { loadProgram } from "../code/load-program.ts";
import { codeReader } from "../code/read-code.ts";
import { importResolver } from "../code/resolve-import.ts";
import { collectTests } from "../collect/collect-tests.ts";
import { vocabularyOf } from "../collect/words.ts";
import { readingOf } from "../compare/reading.ts";
import { readSelection } from "../settings/selection.ts";
import { show } from "../terms/show.ts";
import { covers } from "./covers.ts";
import { excludes, implies } from "./implies.ts";

async function onlyTest(files) {
  const side = memorySnapshot(files);
  const path = Object.keys(files).at(-1);
  const program = await loadProgram(side, [path], codeReader(), importResolver(side.paths));
  return collectTests(program, path, await readSelection(side, [])).tests[0];
}
const factsOf = async (files) => readingOf(await onlyTest(files)).claims.map(({ fact }) => fact);

function said({ is, value, values, names, demand, options, args, name, source, ...manner }) {
  const parts = [
    is,
    name,
    source,
    value && show(value),
    (values ?? args)?.map(show).join(),
    names?.join(),
    demand && said(demand),
    options?.map((all) => all.map(lineOf).join(" & ")).join(" | "),
    ...Object.entries(manner).map(([key, given]) => (given === true ? key : given)),
  ];
  return parts.filter(Boolean).join(" ");
}
/** `total` itself is left unsaid. A fact in brackets follows from the assertion, and is not missed itself. */
function lineOf({ root, path, demand, isSpare }) {
  const line = [show(root).replace(/^total\(1\)$/, ""), ...path, said(demand)].join(" ").trim();
  return isSpare ? `(${line})` : line;
}
function factRows(filesWith, rows) {
  test.each(Object.entries(rows))("%j says %j", async (code, facts) => {
    expect((await factsOf(filesWith(code))).map(lineOf).join("; ")).toBe(facts);
  });
}

describe("a matcher", () => {
  factRows((matcher) => scriptTest(`expect(total(1)).${matcher};`), {
    "toBe(shop.LOW)": "equal LOW; (#strict truthy)",
    "toStrictEqual({ b: 1, a: 2 })": "b equal 1; a equal 2; with keys a,b; #strict truthy",
    "toEqual([...shop.all])": "equal [spread(all)]",
    "toEqual(shop.rate())": "equal rate(); (rate() equal total(1))",
    "toEqual(shop.rate)": "equal rate; (rate equal total(1))",
    "toEqual(shop.rate().LOW)": "equal rate().LOW; (rate() LOW equal total(1))",
    "toEqual(`a${shop.rate}`)": 'equal text("a", rate, "")',
    "toEqual(expect.anything())": "present",
    "toEqual(expect.due(1))": "equal expect.due(1); (expect.due(1) equal total(1))",
    "toEqual(expect.closeTo(1, 1))": "near 1 0.05",
    "toMatchObject(shop.USUAL)": "containing USUAL",
    "toContainEqual({ a: 1 })": "#some a equal 1; #some with keys a; (#length above 0 isStrict)",
    "toContain(expect.any(Boolean))": "#some of type boolean; (#length above 0 isStrict)",
    "toHaveProperty([0, 'a'])": "0 a defined",
    "toMatch('a.b')": 'containing "a.b"',
    "toMatch(/a\\.b[c]/)": "matching a\\.b[c]",
    "toMatch(RegExp(shop.WORDS))": "containing WORDS",
    "not.toEqual({ a: { b: 1, c: 2 } })": "not other all of {a: {b: 1, c: 2}}",
    "not.toMatchObject({ a: { b: 1, c: 2 } })": "a not other all of {a: {b: 1, c: 2}}",
    "not.toBeCalledWith(1)": "#calls #some not other all of 1",
    "not.toBeGreaterThan(1)": "below 1",
    "not.toBeLessThanOrEqual(1)": "above 1 isStrict",
    "toBeCalledWith(1)":
      "#calls #some 0 equal 1; #calls #some #length equal 1; (#calls #length above 0 isStrict)",
    "toHaveBeenNthCalledWith(3)":
      "#calls 2 #length equal 0; (#calls #some #length equal 0); (#calls #length above 0 isStrict)",
    "toMatchSnapshot('name')": "#snapshot other stored",
    "toHaveScreenshot()": "#snapshot other stored",
    "toMatchInlineSnapshot({}, ' a\\n b ')": '#snapshot equal "a b"',
    "rejects.toThrowErrorMatchingSnapshot()": "#raises present; #raises #snapshot other stored",
    "rejects.toHaveProperty('message', 'a')": '#raises #message equal "a"',
    "toThrow(`a${shop.why}`)": '#raises present; #raises #message containing text("a", why, "")',
    "toThrow(shop.why('a'))": '#raises present; #raises #message containing why("a")',
    "toThrow(shop.HTTPError)": "#raises present; #raises of type HTTPError",
    "toThrow({ code: 1 })": "#raises present; #raises code equal 1",
    "not.toThrow()": "",
    "toPass()": "",
    "toHaveTextContent(/^a/)": '#text containing "a" start',
    "toContainText(['a'])": '#text #some containing "a"',
    "toHaveText('a.', { ignoreCase: true })": "#text matching ^a\\.$ ignoresCase",
    "toHaveText(shop.WORDS, { ignoreCase: true })": "#text equal WORDS",
    "toHaveCount()": "other toHaveCount",
    "toHaveValue()": "other toHaveValue",
    "toHaveCSS('a')": "#style a present",
    "toBeChecked({ checked: false })": "#checked equal false",
  });
});

describe("a JS assertion", () => {
  factRows(scriptTest, {
    "expect.assertions(2); expect.hasAssertions()":
      "assertions #length equal 2; assertions #length above 0 isStrict",
    "expect(total(1))": "",
    "assert(total(1).a || total(1).b === 1)": "a any of a truthy | b equal 1",
    "assert(total(1) === 1 || total(2) === 2)": "any of equal 1 | total(2) equal 2",
    "assert(total(1) === 1 || total(1) > 2)": "any of equal 1 | above 2 isStrict",
    "assert(total(1).some(shop.isDue))": "other some isDue",
    "assert(a.includes(1, 2))": "a.includes(1, 2) truthy",
    "assert(shop.test(total(1)))": "test(total(1)) truthy",
    "assert(shop.all.includes(total(1)))": "all containing total(1)",
    "assert([shop.LOW, shop.HIGH].includes(total(1)))": "one of LOW,HIGH",
    "assert.equal(total(1).a.message, 1, 'why')": "a message equal 1",
    "assert(total(1).mock.results.calls)": "mock results calls truthy",
    "assert(a.trim())": "a.trim() truthy",
    "assert(a.at(0, 1))": "a.at(0, 1) truthy",
    "assert(a.at(shop.n))": "a.at(n) truthy",
    "assert(Set.from(total(1)))": "Set.from(total(1)) truthy",
    "assert(String(total(1)))": "String(total(1)) truthy",
    "assert(total(1).a.textContent('b'))": '….a.textContent("b") truthy',
    "screen.findAllByText('a')": '(getAllByText("a") #attached equal true)',
    "shop.waitFor(); total(1).waitFor(); shop.expect(1); shop.assertion(1); shop.due(1, 2)": "",
    "total(1).assertDue(2, 3)": "",
    "assertDue(total(1), 2)": "other assertDue 2",
    "assertRegex(total(1))": "other assertRegex",
    "assertClose(total(1))": "other assertClose",
    "assertAlmostEqual(total(1))": "other assertAlmostEqual",
    "total(1).expect('a', 'b')": 'headers "a" equal "b"',
    "if (!total(1)) throw new Error()": "truthy",
    "shop.run(() => { if (!total(1)) throw new Error(); })": "(truthy)",
    "shop.run(() => { if (!total(1)) fail(); })": "truthy",
    "while (total(1)) throw new Error()": "",
  });
});

describe("a Python assertion", () => {
  factRows(pythonTest, {
    "assert total(1) not in [1, 2]": "not one of 1,2",
    "assert not total(1) == [1, 2]": "not other all of [1, 2]",
    "assert not any([total(1).a, total(1).b])": "a falsy; b falsy",
    "assert all(total(1))": "all(total(1)) truthy",
    "assert not isinstance(total(1), (str, bool))": "not of type boolean,string",
    'assert not hasattr(total(1), "a")': "a equal undefined",
    'assert a.get("a", default=1)': 'a.get("a", 1) truthy',
    "assert total(1).called": "#calls #length above 0 isStrict",
    "assert re.search(shop.WORDS, total(1))": "containing WORDS",
    'assert re.fullmatch("^a", total(1))': 'equal "a"',
    "assert 0.5 > abs(total(1) - 3)": "near 3 0.5",
    "assert max(a - 3) < 1": "max(a - 3) below 1 isStrict",
    "assert total(1) == pytest.approx(shop.LOW)": "near LOW 1e-12 0.000001",
    "assert math.isclose(total(1), 3)": "near 3 1e-9",
    "assert numpy.isclose(total(1), 3, atol=1)": "near 3 1 0.00001",
    "assert_frame_equal(total(1), 3)": "near 3 1e-7",
    "self.assertAlmostEqual(total(1), 3, places=1)": "near 3 0.05",
    "self.assertCountEqual(total(1), [])": "sorted(total(1)) #length equal 0",
    "self.assertDue(total(1), 2, days=3)": "other assertDue 2,{days: 3}",
    "total(1).assert_due(2)": "other assertDue 2",
    "total(1).assertCalledWith(2)": "",
    "with self.assertLogs():\n    total(1)": "#warns present",
    'with self.assertLogs("name"):\n    total(1)': "#warns present",
    'with self.assertRaisesMessage(Refused, "a"):\n    total(1)':
      '#raises present; #raises of type Refused; #raises #message containing "a"',
    "with pytest.raises(Refused):\n    total(1).a = 1":
      "a #raises present; a #raises of type Refused",
    "with pytest.raises(Refused) as it:\n    total(1)\nassert it.value.a":
      "#raises present; #raises of type Refused; #raises a truthy",
    "try:\n    total(1)\n    self.fail()\nexcept Refused:\n    pass\nexcept KeyError:\n    pass":
      "#raises present; #raises of type Refused",
    "try:\n    total(1)\n    if shop.a:\n        self.fail()\nexcept Refused:\n    pass": "a falsy",
    "try:\n    total(1)\n    self.fail()\nfinally:\n    pass": "",
  });
});

describe("one assertion", () => {
  const factOf = async (code) => {
    const written = /^(not\.)?to/.test(code)
      ? `expect(total(1)).${code}`
      : `expect(total(1)${code}`;
    return (await factsOf(browserTest(written))).findLast(({ isSpare }) => !isSpare);
  };
  const pairs = (truth, all) => all.map((pair) => [...pair.split(" ⇒ "), truth]);

  test.each([
    ...pairs(true, [
      "toBeCloseTo(1) ⇒ toBeTruthy()",
      "toContain(1) ⇒ toBeTruthy()",
      "toBeGreaterThan(shop.LOW) ⇒ toBeTruthy()",
      "toBeGreaterThan(0) ⇒ toBeTruthy()",
      "toBeLessThan(1.5) ⇒ toBeLessThanOrEqual(1.5)",
      "toBeTruthy() ⇒ not.toBe(0)",
      "toEqual(shop.ALL) ⇒ toContain(1)",
      "toEqual({ a: 1 }) ⇒ toContain('a')",
      "toMatch(/^ab/) ⇒ toMatch(/^a.*/)",
      "toBe('AB') ⇒ toMatch(/ab/i)",
      "toMatch(/a\\d{2}b/) ⇒ toContain('b')",
      "toBe('a') ⇒ toMatch(/ab{0,1}/)",
      "toBe('a') ⇒ toMatch(/ab*/)",
      "toHaveLength(0) ⇒ toBeDefined()",
      "toBeTruthy() ⇒ .length).toBeGreaterThan(0)",
      "toBeFalsy() ⇒ toHaveLength(0)",
      "toContain('a') ⇒ .a).toBeDefined()",
      "toHaveText(['a', 'b']) ⇒ toHaveCount(2)",
      "toHaveText('a') ⇒ not.toHaveCount(0)",
      "toBeEnabled() ⇒ toBeVisible()",
      "toBeDisabled() ⇒ toBeAttached()",
      ".a).toBeFalsy() ⇒ toBeTruthy()",
    ]),
    ...pairs(false, [
      "toBe(0) ⇒ toBeTruthy()",
      "toBeCloseTo(0) ⇒ toBeTruthy()",
      "toBeGreaterThan(-1) ⇒ toBeTruthy()",
      "toBeLessThan(1) ⇒ toBeTruthy()",
      "toBe(1) ⇒ toBeFalsy()",
      "toEqual({ a: 1 }) ⇒ toBeFalsy()",
      "toBeUndefined() ⇒ toBeDefined()",
      "toBeUndefined() ⇒ not.toBeNull()",
      "toBeNull() ⇒ not.toBeNull()",
      "toBeFalsy() ⇒ not.toBeNull()",
      "toBeDefined() ⇒ not.toBeNull()",
      "not.toBe(1) ⇒ toBeDefined()",
      "toBe(3) ⇒ toBeOneOf([1, 2])",
      "toBeGreaterThan(1) ⇒ toBeOneOf([1, 2])",
      "toBeOneOf([0, 1]) ⇒ toBeTruthy()",
      "toEqual(shop.LOW) ⇒ not.toBe(1)",
      "toBe(1) ⇒ not.toBe(shop.LOW)",
      "toBe(1) ⇒ not.toContain(shop.LOW)",
      "toBe(1) ⇒ not.toBeDue()",
      "toBeGreaterThan(1) ⇒ toBeTypeOf('string')",
      "toBe('a') ⇒ toBeInstanceOf(int)",
      "toBe(1) ⇒ toBeInstanceOf(bytes)",
      "toEqual({ a: 1 }) ⇒ toBeInstanceOf(Cart)",
      "toContain(3) ⇒ toBeGreaterThan(1)",
      "toBeTruthy() ⇒ toBeGreaterThan(1)",
      "toEqual(shop.LOW) ⇒ toBeGreaterThan(0)",
      "toBe(3) ⇒ toBeGreaterThan(shop.LOW)",
      "toBe(3) ⇒ toBeLessThan(3)",
      "toBe(3) ⇒ toContain(1)",
      "toEqual(shop.ALL) ⇒ toContain('a')",
      "toContain(shop.ALL) ⇒ toContain(1)",
      "toBeGreaterThan(1) ⇒ toContain(1)",
      "toEqual({ a: 1 }) ⇒ toContain('b')",
      "toMatch(/a.b/i) ⇒ toContain('a')",
      "toMatch(/a.b/) ⇒ toMatch(/^a/)",
      "toMatch(/a.b/) ⇒ toContain(shop.WORDS)",
      "toMatch(/a.b|c/) ⇒ toContain('a')",
      "toMatch(/ab?/) ⇒ toContain('ab')",
      "toContain('ab') ⇒ toMatch(/^a.*/)",
      "toContain('ab') ⇒ toMatch(/.*b$/)",
      "toBe('AB') ⇒ toMatch(/a.*b/)",
      "toBe('ab') ⇒ toMatch(/ab.*b/)",
      "toBe(1) ⇒ toMatch(/.*/)",
      "toBeDue() ⇒ toBePaid()",
      "toHaveLength(0) ⇒ toBeTruthy()",
      "toHaveLength(1) ⇒ toBeFalsy()",
      "toHaveLength(1) ⇒ toBeInstanceOf(Cart)",
      ".length).toBeLessThan(2) ⇒ toHaveLength(0)",
      "not.toHaveLength(1) ⇒ not.toHaveLength(0)",
      "toBe('ab') ⇒ toHaveLength(3)",
      "toBeTruthy() ⇒ toHaveLength(2)",
      "toBeFalsy() ⇒ toHaveLength(2)",
      "toBeTruthy() ⇒ .a).toBeDefined()",
      "toBeTruthy() ⇒ .a).toBeUndefined()",
      "toContain('a') ⇒ .a).toBe(1)",
      "toContain('b') ⇒ .a.b).toBeDefined()",
      ".a).toBeUndefined() ⇒ toContain('a')",
      ".a).toBe(1) ⇒ toContain(1)",
      "[0].a).toBe(1) ⇒ toContain(1)",
      "[0]).toBe(2) ⇒ toContain(1)",
      "[0]).toBeUndefined() ⇒ not.toHaveLength(0)",
      "[0]).toBe(1) ⇒ toHaveLength(1)",
      ".a).toBe(1) ⇒ .b).toBe(1)",
      ".a.b).toBe(1) ⇒ .c.length).toBeGreaterThan(0)",
      "toStrictEqual({}) ⇒ toBeTruthy()",
      "toBeHidden() ⇒ not.toBeAttached()",
      "toBeHidden() ⇒ toBeAttached()",
      "toBeHidden() ⇒ not.toHaveCount(0)",
      "toHaveCount(1) ⇒ toBeHidden()",
      "not.toHaveText('a') ⇒ toBeHidden()",
      "not.toBeAttached() ⇒ toHaveCount(1)",
      "toBeTruthy() ⇒ toBeVisible()",
      ".a).toHaveText('a') ⇒ .b).toBeVisible()",
    ]),
  ])("%s makes %s needless: %s", async (strong, weak, truth) => {
    expect(covers(await factOf(strong), await factOf(weak))).toBe(truth);
  });

  test.each([
    ["toBeTruthy()", "toBeFalsy()", true],
    ["toBeGreaterThan(1)", "toBe(1)", true],
    ["not.toContain('a')", "toBe('ab')", true],
    ["toBeTruthy()", "toBeDefined()", false],
    ["not.toContain('a')", "toBe('b')", false],
  ])("%s and %s rule each other out: %s", async (one, other, truth) => {
    const [{ demand: a }, { demand: b }] = [await factOf(one), await factOf(other)];
    expect([excludes(a, b), excludes(b, a), implies(a, a)]).toEqual([truth, truth, true]);
  });
});

/** A step is shown with its conditions in brackets, and with `^` how many helpers deep it lies. */
describe("a test, written out,", () => {
  const stepLine = ({ kind, term, guards, phase, trail, ...step }) =>
    [
      phase === "test" ? [] : phase,
      kind === "call" ? [] : kind,
      show(term),
      guards.map((guard) => `[${guard.kind} ${show(guard.term)}]`),
      trail.length > 0 ? `^${trail.length}` : [],
      ["isAwaited", "floatsAt", "swallowedAt"].filter((key) => step[key]),
    ]
      .flat()
      .join(" ");
  function stepRows(filesWith, rows) {
    test.each(Object.entries(rows))("%j does %j", async (code, steps) => {
      expect((await onlyTest(filesWith(code))).steps.map(stepLine).join("; ")).toBe(steps);
    });
  }

  stepRows(scriptTest, {
    "if (a) f(); else g();": "f() [if a]; g() [if not(a)]",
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
  });

  stepRows(pythonTest, {
    "{f(n) for n in a}; {n: g() for n in a}; (h() for n in a)":
      "f(item(a)) [loop a]; g() [loop a]; h() [loop a]",
    "f(a[1, 2], a[1:], not a, a if b else c, **a)":
      'f(a.[<index 1,2>], a slice 1 slice ":", not(a), ?(b, a, c), spread(a))',
    "with a():\n    f()\nwith raises(b):\n    g()": "a(); f(); g(); raises(b)",
    "def g():\n    yield 1\nf(g())": "f(yields(1))",
    "for n in a:\n    if n:\n        continue\n    f()\ng()": "f() [loop a] [if not(item(a))]; g()",
  });

  test("has the words of its names, keys, texts, patterns and classes", async () => {
    const code = "class K { inner = 1 } a().b({ c: 'd e' }, /f/, K, 7);";
    const { steps } = await onlyTest(scriptTest(code));
    const { words } = vocabularyOf(steps.map(({ term }) => term));
    expect([...words].sort().join(" ")).toBe("K a b c class d e f inner");
  });
});
