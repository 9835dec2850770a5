import { describe } from "vitest";
import {
  alike,
  browserTest,
  findingRows,
  from,
  pythonTest,
  scriptFile,
  scriptTest,
  stricter,
} from "../../testing/fixtures/policy-findings.ts";

const CHANGED = "expectation-changed";
const FLIPPED = "assertion-flipped";
const LOOSENED = "assertion-loosened";
const REWRITTEN = "(assertion-rewritten)";
const differ = (one, other, rule = CHANGED) => [
  [one, other, rule],
  [other, one, rule],
];
const opposite = (one, other) => differ(one, other, FLIPPED);

describe("Jest's and Chai's matchers", () => {
  findingRows(
    (matcher) => scriptTest(`expect(total(1)).${matcher};`),
    [
      ...alike(
        "toBeGreaterThan(2)",
        "toBeGreaterThanOrEqual(3)",
        "not.toBeLessThanOrEqual(2)",
        "to.be.above(2)",
      ),
      ...alike("toBeLessThan(2)", "toBeLessThanOrEqual(1)", "not.toBeGreaterThanOrEqual(2)"),
      ...stricter("toBeGreaterThan(2)", "toBeGreaterThanOrEqual(2)", "toBeTruthy()"),
      ...stricter("toBeLessThan(2)", "toBeLessThanOrEqual(2)", "toBeDefined()"),
      ...stricter(
        "toBe(3)",
        "toBeLessThanOrEqual(3)",
        "toBeGreaterThanOrEqual(3)",
        "not.toBe(4)",
        "toBeCloseTo(3.004)",
      ),
      ...stricter(
        "toBeCloseTo(3, 3)",
        "toEqual(expect.closeTo(3))",
        "toBeGreaterThan(2.9)",
        "toBeTypeOf('number')",
      ),
      ...differ("toBe(3)", "toBeCloseTo(3.006)"),
      ...differ("toBe(3)", "toBeGreaterThan(3)"),
      ...differ("toBe(3)", "toBeTypeOf('string')"),
      ...differ("toBeGreaterThanOrEqual(0)", "toBeTruthy()"),
      ...stricter("toBeOneOf([1, 2])", "toBeOneOf([1, 2, 3])", "toBeTruthy()"),
      ...alike("toBe(1)", "toBeOneOf([1])"),
      ["toBeOneOf([1, 2, 3, 4, 5])", "toBeOneOf([1, 2, 3, 4, 5, 6])", LOOSENED],
      ["toBeOneOf([1, 2, 3, 4, 5, 6])", "toBeOneOf([1, 2, 3, 4, 5, 6, 7])", CHANGED],
      ...alike("toBeUndefined()", "not.toBeDefined()", "to.be.undefined"),
      ...alike("toBeDefined()", "not.toBeUndefined()"),
      ...alike("toBeFalsy()", "not.toBeTruthy()"),
      ...alike("toBeTruthy()", "not.toBeFalsy()", "to.be.ok"),
      ...alike("not.toBeNull()", "toEqual(expect.anything())"),
      ...alike("toBeNull()", "not.toEqual(expect.anything())"),
      ...alike("toBe(true)", "to.be.true"),
      ...alike("toBe(false)", "to.be.false"),
      ...stricter("toBe(0)", "toBeFalsy()", "not.toBeNull()"),
      ...stricter("toBeNull()", "toBeDefined()"),
      ...opposite("toBe(true)", "toBe(false)"),
      ...opposite("toBeTruthy()", "toBeFalsy()"),
      ...opposite("toContain('a')", "not.toContain('a')"),
      ...stricter("not.toContain('a')", "not.toContain('ab')"),
      ...stricter(
        "toBe('3 EUR')",
        "not.toContain('USD')",
        "toMatch(/^3/)",
        "toMatch(/EUR$/)",
        "toMatch(/^\\d EUR$/)",
      ),
      ...alike("toBe('a.b')", "toMatch(/^a\\.b$/)"),
      ...alike(
        "toContain('a$')",
        "toMatch('a$')",
        "toMatch(/a\\$/)",
        "toEqual(expect.stringContaining('a$'))",
      ),
      ...alike("toMatch(/a.b/i)", "toMatch(new RegExp('a.b', 'i'))", "toMatch(new RegExp(/a.b/i))"),
      ...alike(
        "toMatch(/a.b/)",
        "toMatch(new RegExp('a.b', 'g'))",
        "toEqual(expect.stringMatching('a.b'))",
      ),
      ...stricter("toMatch(/^due/)", "toContain('due')", "toMatch(/^du/)", "toMatch(/^du.*/)"),
      ...stricter("toMatch(/due$/)", "toContain('due')", "toMatch(/ue$/)", "toMatch(/.*ue$/)"),
      ...differ("toMatch(/^due/)", "toMatch(/due$/)"),
      ...differ("toBe('a b')", "toMatch(/b.*a/)"),
      ...differ("toBe('a b')", "toMatch(/^b/)"),
      ...differ("toBe('a b')", "toMatch(/a$/)"),
      ...stricter(
        "toMatch(/due \\d+ EUR/)",
        "toContain('EUR')",
        "toMatch(/due \\d+ EUR/i)",
        "toMatch(/due .* EUR/)",
        "toMatch(/due \\d+ EUR|free/)",
      ),
      ...stricter("toMatch(/^a\\d+b$/)", "toMatch(/^a\\d+b/)", "toMatch(/a\\d+b$/)"),
      ...differ("toMatch(/a\\d+b/)", "toMatch(/a\\s+b/)"),
      ...stricter("toContain('colour')", "toMatch(/colou?r/)"),
      ...stricter("toContain('color')", "toMatch(/colou?r/)", "toMatch(/(?:color|tint)/)"),
      ...stricter("toMatch(/(a|b) due/)", "toContain('due')"),
      ...differ("toMatch(/due|free/)", "toContain('paid')"),
      ["toContain('due')", "toContain('')", "assertion-vacuous"],
      ...alike(
        "toHaveProperty('a.b', 1)",
        "toHaveProperty(['a', 'b'], 1)",
        "toMatchObject({ a: { b: 1 } })",
      ),
      ...alike("toHaveLength(2)", "toHaveProperty('length', 2)", "to.have.lengthOf(2)"),
      ...stricter("toHaveProperty('a', 1)", "toHaveProperty('a')"),
      ...stricter(
        "toEqual({ a: 1 })",
        "not.toHaveProperty('b')",
        "toBeTypeOf('object')",
        "toBeTruthy()",
      ),
      ...stricter("toEqual([1, 2])", "not.toHaveLength(0)", "toBeInstanceOf(Array)"),
      ...stricter("toBe('ab')", "toHaveLength(2)"),
      ...alike("toEqual([1])", "toStrictEqual([1])"),
      ...stricter("toStrictEqual([{ a: 1 }])", "toEqual([{ a: 1 }])"),
      ...stricter("toEqual([{ a: 1, b: 2 }])", "toMatchObject([{ a: 1 }])"),
      ...stricter(
        "toContainEqual({ a: 1, b: 2 })",
        "toContainEqual(expect.objectContaining({ a: 1 }))",
        "not.toHaveLength(0)",
      ),
      ...stricter("toEqual([{ a: 1 }])", "toContainEqual({ a: 1 })"),
      ...stricter(
        "toEqual(expect.objectContaining({ a: { b: 1 } }))",
        "toMatchObject({ a: { b: 1 } })",
      ),
      ...alike("toContain(1)", "toEqual(expect.arrayContaining([1]))", "to.include(1)"),
      ...alike("toBeTypeOf('string')", "toEqual(expect.any(String))", "to.be.a('string')"),
      ...differ("toEqual([1, 2])", "toEqual([1])"),
      ...differ("toEqual([1])", "toBe(1)"),
      ...differ("toEqual({ a: 1 })", "toEqual([1])"),
      ...differ("toEqual({ a: 1 })", "toBeNull()"),
      ...stricter("toBeInstanceOf(Refused)", "toBeInstanceOf(Error)"),
      ...differ("toBeInstanceOf(Refused)", "toBeInstanceOf(Cart)"),
      ["toBeInstanceOf(TypeError)", "toBeInstanceOf(Refused)", REWRITTEN],
      ["toBeInstanceOf(TypeError)", "toBeInstanceOf(RangeError)", CHANGED],
      ...alike("toBeDue(1)", "toBeDue(1, { timeout: 9 })"),
      ...differ("toBeDue({ days: 1 })", "toBeDue({ days: 2 })"),
      ...differ("toBeDue({ timeout: 1, days: 1 })", "toBeDue({ timeout: 1, days: 2 })"),
      ...alike(
        'toMatchInlineSnapshot(`[ "a" ]`)',
        'toMatchInlineSnapshot(`\n  Array [\n    \\\\"a\\\\"\n  ]\n`)',
      ),
      ["toEqual({ a: 1 })", "toMatchSnapshot()"],
      ["toMatchSnapshot()", "toEqual({ a: 1 })", REWRITTEN],
      ["toMatchSnapshot()", "toHaveLength(2)", "assertion-swapped"],
      ["toMatchSnapshot()", "toBeDefined()", LOOSENED],
      ["toEqual({ a: 1 })", "toEqual(shop.USUAL)", REWRITTEN],
      ["toEqual({ a: 1 })", "toEqual(total(2))", "assertion-circular"],
      ["toEqual(total(2))", "toEqual(total(3))", CHANGED],
      ["toBe(shop.LOW)", "toBe(shop.rate(1))", REWRITTEN],
      ["toBe(shop.rate(1))", "toBe(shop.rate(2))", CHANGED, "It was rate(1), and is rate(2)."],
      ["toBe(3)", "toBe(shop.isNew ? 3 : 4)", REWRITTEN],
      ["toBe(shop.LOW)", "toEqual(shop.LOW)"],
      ...stricter("toBe(shop.LOW)", "toBeGreaterThanOrEqual(shop.LOW)", "toBeCloseTo(shop.LOW)"),
      ["not.toEqual({ a: 1, b: 2 })", "not.toEqual({ a: 1, b: 3 })", CHANGED],
      ["toEqual({ ...shop.USUAL, a: 1 })", "toEqual({ ...shop.USUAL, a: 2 })", CHANGED],
    ],
  );
});

describe("conditions in JS", () => {
  const holds = (condition) => `expect(${condition}).toBe(true)`;
  const due = (matcher) => `expect(total(1)).${matcher}`;
  findingRows(scriptTest, [
    ...alike(
      due("toBe(3)"),
      holds("3 === total(1)"),
      "expect(total(1) !== 3).toBe(false)",
      "assert.strictEqual(total(1), 3, 'due')",
    ),
    ...alike(due("not.toBe(3)"), holds("total(1) != 3"), "assert.notEqual(total(1), 3)"),
    ...alike(due("toBeFalsy()"), holds("!total(1)"), "assert.isNotOk(total(1))"),
    ...alike(due("toBeTruthy()"), "assert(Boolean(total(1)))", "assert.strict(total(1), 'due')"),
    ...alike(due("toBeGreaterThan(2)"), holds("2 < total(1)"), "assert.isAbove(total(1), 2)"),
    ...alike(due("toBeInstanceOf(Cart)"), holds("total(1) instanceof Cart")),
    ...alike(due("toBeInstanceOf(Array)"), holds("Array.isArray(total(1))")),
    ...alike(due("toBeTypeOf('number')"), "expect(typeof total(1)).toBe('number')"),
    ...alike(due("toMatch(/a.b/)"), holds("/a.b/.test(total(1))"), "assert.match(total(1), /a.b/)"),
    ...alike(due("not.toMatch(/a.b/)"), "assert.doesNotMatch(total(1), /a.b/)"),
    ...alike(due("toMatch(/^a/)"), holds("total(1).startsWith('a')")),
    ...alike(due("toMatch(/a$/)"), holds("total(1).endsWith('a')")),
    ...alike(due("toContain(2)"), holds("total(1).has(2)")),
    ...alike(
      due("toHaveLength(2)"),
      "expect(total(1).size).toBe(2)",
      "expect(Array.from(total(1))).toHaveLength(2)",
    ),
    ...alike("expect(total(1)[0]).toBe(3)", "expect(total(1).at(0)).toBe(3)"),
    ...alike(
      due("toHaveLength(0)"),
      "expect(total(1).length).toBeFalsy()",
      "expect(total(1).length).toBeLessThan(1)",
    ),
    ...alike(
      due("not.toHaveLength(0)"),
      "expect(total(1).length).toBeTruthy()",
      "expect(total(1).length).toBeGreaterThan(0)",
    ),
    ...stricter(due("toContain(2)"), due("not.toHaveLength(0)")),
    ...stricter("expect(total(1)[0]).toBe(3)", due("not.toHaveLength(0)"), due("toContain(3)")),
    ...alike(due("toBeOneOf([1, 2])"), "assert(total(1) === 1 || total(1) === 2)"),
    ...alike(due("toBeOneOf([1, 2, 3])"), "assert(total(1) === 1 || [2, 3].includes(total(1)))"),
    ...alike("assert(!total(1).a && !total(1).b)", "assert(!(total(1).a || total(1).b))"),
    ...stricter("assert(total(1).a)", "assert(total(1).a || total(1).b)"),
    ...stricter(
      "assert(total(1).a || total(1).b)",
      "assert(total(1).a || total(1).b || total(1).c)",
    ),
    ...alike("expect(sorted(total(1))).toEqual([1, 2])", "assert.sameMembers(total(1), [1, 2])"),
    [holds("total(1).startsWith('a')"), holds("total(1).startsWith('')"), "assertion-vacuous"],
    [due("toBe(3)"), "if (total(1) !== 3) throw new Error('due')"],
    ["if (total(1) !== 3) assert.fail('due')", "total(1)", "assertion-removed"],
    ["shop.each(() => { if (!total(1)) throw new Error(); })", "shop.each(() => total(1))"],
    [
      "function sure() { if (!total(1)) throw new AssertionError(); } sure()",
      "total(1)",
      "assertion-removed",
    ],
  ]);
});

describe("errors in JS", () => {
  const throws = (how) => `expect(() => total(1)).toThrow(${how})`;
  const rejects = (matcher) => `await expect(total(1)).rejects.${matcher}`;
  findingRows(scriptTest, [
    ...alike(
      throws("Refused"),
      rejects("toThrow(Refused)"),
      "assert.throws(() => total(1), Refused)",
    ),
    ...alike(throws("/^Empty$/"), throws("new Error('Empty')"), throws("{ message: 'Empty' }")),
    [rejects("toMatchObject({ message: 'Empty' })"), throws("/^Empty$/")],
    ...stricter(throws("'is empty'"), throws("'empty'"), throws("")),
    ...stricter(throws("shop.WHY"), throws("")),
    [throws("shop.WHY"), throws("Error"), LOOSENED],
    ...stricter(throws("expect.objectContaining({ a: 1, b: 2 })"), throws("{ a: 1 }")),
    ["expect(() => total(1)).toThrowErrorMatchingSnapshot()", throws(""), LOOSENED],
    [throws(""), "expect(() => total(1)).toThrowErrorMatchingInlineSnapshot(`a`)"],
    [throws("Refused"), "expect(total(1)).toBe(0)", FLIPPED],
    ["expect.hasAssertions(); expect(total(2)).toBe(1)", "expect(total(2)).toBe(1)"],
  ]);
});

describe("a mock's calls in JS", () => {
  findingRows(
    (code) => scriptTest(`const spy = vi.fn(); total(spy); ${code}`),
    [
      ...alike(
        "expect(spy).toHaveBeenNthCalledWith(2, 'a')",
        "expect(spy.mock.calls[1]).toEqual(['a'])",
      ),
      ...alike(
        "expect(spy).toHaveBeenLastCalledWith('a')",
        "expect(vi.mocked(spy).mock.lastCall).toEqual(['a'])",
      ),
      ...stricter("expect(spy).toHaveBeenLastCalledWith('a')", "expect(spy).toBeCalledWith('a')"),
      ...stricter("expect(spy).toHaveBeenCalledWith('a')", "expect(spy).toHaveBeenCalled()"),
      ...stricter(
        "expect(spy).toHaveBeenCalledExactlyOnceWith('a')",
        "expect(spy).toHaveBeenCalledOnce()",
      ),
      [
        "expect(spy).toHaveBeenNthCalledWith(1, 'a')",
        "expect(spy).toHaveBeenCalledExactlyOnceWith('a')",
      ],
      ...differ("expect(spy).toHaveBeenCalledOnce()", "expect(spy).toHaveBeenCalledTimes(2)"),
    ],
  );
});

describe("a list that must have items", () => {
  findingRows(
    (matcher) => scriptTest(`expect(shop.dues()).${matcher};`),
    from("not.toHaveLength(0)", LOOSENED, ["toBeDefined()", "not.toBeNull()"]),
  );
  findingRows(
    (check) => pythonTest(`assert ${check}`),
    from("len(shop.dues()) > 0", LOOSENED, ["shop.dues() is not None"]),
  );
});

describe("supertest", () => {
  const asked = (chain) => `await shop.app().get("/due")${chain}`;
  const read = (check) => `const reply = ${asked("")}; ${check}`;
  findingRows(scriptTest, [
    ...alike(asked(".expect(200)"), read("expect(reply.status).toBe(200)")),
    ...alike(asked(".expect(200, { a: 1 })"), asked(".expect(200).expect({ a: 1 })")),
    ...alike(asked(".expect(/a.b/)"), read("expect(reply.body).toMatch(/a.b/)")),
    ...stricter(asked(".expect('Type', 'text/json')"), asked(".expect('Type', /json/)")),
    [asked(".expect(200)"), asked(".expect(500)"), CHANGED],
    [
      asked(".expect('Type', /json/).expect(200)"),
      asked(".expect('Type', /json/).expect(500)"),
      CHANGED,
    ],
    [asked(".expect(200, 'a')"), asked(".expect(200)"), LOOSENED],
  ]);

  const calledBack = (chain) =>
    `(done) => { shop.app().get("/due").expect("Type", /json/)${chain}; }`;
  const awaited = (chain) => `async () => { ${asked(`.expect("Type", /json/)${chain}`)}; }`;
  findingRows(
    (body) => scriptFile(`test("it", ${body});`),
    [
      [calledBack(".expect(200, done)"), awaited(".expect(200)")],
      [calledBack(".expect(200, done)"), calledBack(".expect(200).end(done)")],
      [calledBack(".expect(200, (error) => done(error))"), awaited(".expect(200)")],
      [calledBack(".expect(200).expect({ a: 1 }, done)"), awaited(".expect(200, { a: 1 })")],
      [calledBack(".expect(200, done)"), calledBack(".expect(500, done)"), CHANGED],
      [calledBack(".expect({ a: 1 }, done)"), calledBack(".expect({ a: 2 }, done)"), CHANGED],
    ],
  );
});

describe("Testing Library", () => {
  const [GET, QUERY] = ["screen.getByText('Paid')", "screen.queryByText('Paid')"];
  findingRows(scriptTest, [
    ...alike(
      `expect(${GET}).toBeInTheDocument()`,
      `expect(${QUERY}).not.toBeNull()`,
      `expect(${GET}).toBeDefined()`,
    ),
    [`expect(${QUERY}).toBeInTheDocument()`, GET],
    [`expect(${QUERY}).toBeInTheDocument()`, QUERY, "assertion-removed"],
    ...stricter(`expect(${QUERY}).toBeVisible()`, `expect(${QUERY}).toBeInTheDocument()`),
    ...alike(
      `expect(${GET}).toHaveTextContent('30')`,
      `expect(${GET}.textContent.trim()).toContain('30')`,
    ),
    ...alike(
      `expect(${GET}).toHaveAttribute('a', 'b')`,
      `expect(${GET}.getAttribute('a')).toBe('b')`,
    ),
    ...alike(`expect(${GET}).toBeDisabled()`, `expect(${GET}).not.toBeEnabled()`),
    ["expect(within(shop.row).getByText('Paid')).toBeVisible()", `expect(${GET}).toBeVisible()`],
  ]);
});

describe("Playwright's matchers", () => {
  const DUE = "page.getByTestId('due')";
  const of = (matcher) => `await expect(${DUE}).${matcher}`;
  findingRows(browserTest, [
    ...alike(
      of("toBeHidden()"),
      `expect(await ${DUE}.isHidden()).toBe(true)`,
      `expect(await ${DUE}.isVisible()).toBe(false)`,
    ),
    ...alike(
      of("toBeDisabled()"),
      `expect(await ${DUE}.isDisabled()).toBeTruthy()`,
      of("toBeEnabled({ enabled: false })"),
    ),
    ...alike(of("toBeChecked()"), `expect(await ${DUE}.isChecked()).toBe(true)`),
    ...alike(of("toBeEditable()"), `expect(await ${DUE}.isEditable()).toBe(true)`),
    ...alike(of("toBeFocused()"), of("toHaveFocus()")),
    ...alike(of("toHaveValue('a')"), `expect(await ${DUE}.inputValue()).toBe('a')`),
    ...alike("await expect(page).toHaveTitle('a')", "expect(await page.title()).toBe('a')"),
    ...alike(
      "await expect(page.locator('b')).toHaveText('a')",
      "expect(await page.textContent('b')).toBe('a')",
    ),
    ...alike(
      "await expect(page.locator('b')).toHaveAttribute('c', 'a')",
      "expect(await page.getAttribute('b', 'c')).toBe('a')",
    ),
    ...alike(
      "await expect(await page.reload()).toBeOK()",
      "expect((await page.reload()).ok()).toBe(true)",
    ),
    ...stricter(
      of("toHaveAttribute('a', 'b')"),
      of("toHaveAttribute('a')"),
      of("toHaveAttribute('a', /b/)"),
    ),
    ...differ(of("toHaveCSS('color', 'red')"), of("toHaveCSS('color', 'blue')")),
    [of("toHaveCSS('color', 'red')"), of("toHaveCSS('fill', 'red')"), "assertion-swapped"],
    ...stricter(of("toHaveText(['a', 'b'])"), of("toContainText(['a'])"), of("toHaveCount(2)")),
    ...differ(of("toHaveText(['a', 'b'])"), of("toHaveText(['b', 'a'])")),
    ...stricter(
      of("toHaveText('a', { ignoreCase: true })"),
      of("toContainText('a', { ignoreCase: true })"),
    ),
    ...alike(of("toHaveText('a')"), of("toHaveText('a', { ignoreCase: false })")),
    ...stricter(of("not.toBeAttached()"), of("toBeHidden()")),
    [of("toHaveCount(0)"), of("not.toBeAttached()")],
    [of("toHaveCount(1)"), of("toBeVisible()")],
    [of("toHaveCount(2)"), of("toBeVisible()"), LOOSENED],
    [of("toBeAttached()"), of("toHaveCount(2)")],
    [of("toBeVisible()"), of("toHaveCount(2)"), "assertion-swapped"],
    [of("toBeEnabled()"), of("toHaveText('a')"), "assertion-swapped"],
    [of("toBeVisible()"), `await ${DUE}.waitFor()`],
    [of("toBeHidden()"), `await ${DUE}.waitFor({ state: 'hidden' })`],
    [of("not.toBeAttached()"), `await ${DUE}.waitFor({ state: 'detached' })`],
    [of("toBeVisible()"), `await ${DUE}.waitFor({ state: 'attached' })`, "assertion-removed"],
    [`await ${DUE}.waitFor()`, ""],
    ...from(of("toBeVisible()"), "assertion-vacuous", [
      `expect(${DUE}).not.toBeNull()`,
      `expect(${DUE}).toBeDefined()`,
    ]),
    ...differ(of("toMatchAriaSnapshot('- a')"), of("toMatchAriaSnapshot('- b')")),
    ["await expect(page).toHaveURL('/a')", "expect(page).toHaveURL('/a')", "assertion-not-awaited"],
    ["await expect(page.url()).toBe('/a')", "expect(page.url()).toBe('/a')"],
    [of("toBeVisible()"), `await expect.configure({ soft: true })(${DUE}).toBeVisible()`],
  ]);
});

describe("Python's assertions", () => {
  const IS_3 = "assert total(1) == 3";
  const near = (how) => `assert total(1) == pytest.approx(${how})`;
  findingRows(pythonTest, [
    ...alike(
      IS_3,
      "assert not total(1) != 3",
      "assert all([total(1) == 3])",
      "assert total(1) in [3]",
      "assert (total(1) == 3) is True",
    ),
    ...alike(
      "assert total(1) in (3, 4)",
      "assert any(total(1) == n for n in (3, 4))",
      "assert total(1) in {3, 4}",
    ),
    ...alike("assert total(1) == Cart.EMPTY", "assert Cart.EMPTY == total(1)"),
    ...alike("assert total(1) == shop.rate(2)", "assert shop.rate(2) == total(1)"),
    ...alike("assert total(1) == [shop.rate(2)]", "assert [shop.rate(2)] == total(1)"),
    ...alike("assert total(1) == {shop.rate(2)}", "assert {shop.rate(2)} == total(1)"),
    ...alike("assert total(1)", "assert bool(total(1))"),
    ...alike("assert total(1) == [1]", "assert list(total(1)) == [1]"),
    ...alike('assert total(1)["a"] == 1', 'assert total(1).get("a") == 1'),
    ...alike(
      "assert isinstance(total(1), Cart)",
      "assert type(total(1)) is Cart",
      "self.assertIsInstance(total(1), Cart)",
    ),
    ...alike("assert isinstance(total(1), (int, str))", "assert isinstance(total(1), str | int)"),
    ...stricter("assert isinstance(total(1), int)", "assert isinstance(total(1), (int, str))"),
    ...stricter(
      'assert total(1) == "a"',
      "assert isinstance(total(1), str)",
      "assert isinstance(total(1), bytes)",
      "assert len(total(1)) > 0",
    ),
    ...stricter("assert total(1) == shop.USUAL", "assert isinstance(total(1), Cart)"),
    ...stricter(
      'assert total(1) == {"a": 1}',
      "assert isinstance(total(1), dict)",
      "assert len(total(1)) == 1",
    ),
    ...stricter("assert total(1).a == 1", 'assert hasattr(total(1), "a")'),
    ...stricter("assert total(1) == {}", "assert not total(1)"),
    ...stricter("assert total(1) == []", "assert total(1) is not None"),
    ["assert len(total(1)) == 0", "assert not total(1)"],
    ["assert len(total(1)) >= 0", "assert len(total(1)) < 5"],
    ['assert "a" in total(1)', 'assert total(1)["a"] == 1'],
    ...alike(
      near("3, abs=0.5"),
      "assert abs(total(1) - 3) <= 0.5",
      "self.assertAlmostEqual(total(1), 3, delta=0.5)",
      "self.assertAlmostEqual(total(1), 3, 0)",
      "assert math.isclose(total(1), 3, abs_tol=0.5)",
      near("3, None, 0.5"),
    ),
    ...alike(
      near("-4, rel=0.25"),
      near("-4, abs=1"),
      near("-4, 0.25"),
      "assert numpy.allclose(total(1), -4, 0.25)",
      "numpy.testing.assert_allclose(total(1), -4, rtol=0.25)",
    ),
    ...stricter("assert math.isclose(total(1), 3)", near("3")),
    ...stricter(near("3"), "assert numpy.isclose(total(1), 3)", near("3, abs=1e-5")),
    ...stricter(near("3, abs=1e-7"), near("3")),
    ...stricter(
      "self.assertAlmostEqual(total(1), 3)",
      "numpy.testing.assert_array_almost_equal(total(1), 3, decimal=6)",
    ),
    ...stricter('assert total(1) == {"a": 3, "b": "c"}', near('{"a": 3, "b": "c"}')),
    ...alike(
      'assert re.fullmatch("a.b", total(1))',
      'assert re.match("^a.b$", total(1))',
      'self.assertRegex(total(1), re.compile("^a.b$"))',
    ),
    ...alike(
      'assert re.search("a.b", total(1), re.I)',
      'assert re.search("a.b", total(1), flags=re.I)',
      'self.assertRegex(total(1), "(?i)a.b")',
      'self.assertRegex(total(1), re.compile("a.b", re.IGNORECASE))',
    ),
    ...stricter('assert re.match("a.b", total(1))', 'assert re.search("a.b", total(1))'),
    ...alike('assert "a.b" in total(1)', 'assert re.search(re.escape("a.b"), total(1))'),
    ...alike('assert "ab" not in total(1)', 'self.assertNotRegex(total(1), "ab")'),
    ...differ("assert_due(total(1), 3)", "assert_due(total(1), 4)"),
    ...differ("total(1).assert_due(1, days=3)", "total(1).assert_due(1, days=4)"),
    ["self.assertDue(total(1), 3)", "self.assertDue(total(2), 4)", "(expectation-changed)"],
    ["assert total(1) == shop.rate(1)", "assert shop.rate(1) == shop.rate(1)", "assertion-vacuous"],
  ]);
});

describe("errors and warnings in Python", () => {
  const within = (manager, body = "total(1)") => `with ${manager}:\n    ${body}`;
  const raises = (how) => within(`pytest.raises(${how})`);
  findingRows(pythonTest, [
    ...alike(
      raises('Refused, match="a.b"'),
      within('self.assertRaisesRegex(Refused, "a.b")'),
      'self.assertRaisesRegex(Refused, "a.b", total, 1)',
    ),
    ...alike(
      raises("Refused"),
      "pytest.raises(Refused, lambda: total(1))",
      within("pytest.raises(Refused)", "total(1); print('no')"),
    ),
    ...stricter(raises("KeyError"), raises("LookupError")),
    ...stricter(raises("Exception"), raises("BaseException")),
    ...differ(raises("KeyError"), raises("OSError")),
    ...stricter(within("pytest.warns(UserWarning)"), within("pytest.warns(Warning)")),
    [within("pytest.warns(UserWarning)"), "total(1)", "assertion-removed"],
    [raises("UserWarning"), within("pytest.warns(UserWarning)"), FLIPPED],
    [
      within("pytest.raises(Refused)", "Cart().due = 1"),
      within("pytest.raises(Refused)", "Cart().due = 2"),
    ],
    [raises("Refused"), within("pytest.raises(Refused)", "pass"), "assertion-removed"],
  ]);
});

describe("a mock's calls in Python", () => {
  findingRows(
    (code) => pythonTest(`spy = mock.Mock()\ntotal(spy)\n${code}`),
    [
      ...alike(
        "spy.assert_called_once()",
        "assert spy.call_count == 1",
        "spy.assert_awaited_once()",
        "assert len(spy.mock_calls) == 1",
      ),
      ...alike("spy.assert_not_called()", "assert not spy.called", "assert spy.call_count == 0"),
      ...stricter("spy.assert_called_once_with(1)", "spy.assert_called_with(1)"),
      ...stricter(
        "spy.assert_called_with(1, a=2)",
        "spy.assert_any_call(1, a=2)",
        "spy.assert_called_with(1, a=mock.ANY)",
      ),
    ],
  );
});

describe("another spelling of an assertion", () => {
  const spelled = (write, pairs) =>
    Object.entries(pairs).map(([usual, other]) => [write(usual), write(other)]);
  const on = (subject) => (matcher) => `await expect(${subject}).${matcher}`;
  findingRows(
    scriptTest,
    spelled((matcher) => `expect(total(1)).${matcher}`, {
      "toEqual([1])": "to.deep.eql([1])",
      "toBeNull()": "to.be.null",
      "toBeGreaterThanOrEqual(1.5)": "to.be.at.least(1.5)",
      "toBeLessThan(1.5)": "to.be.below(1.5)",
      "toBeLessThanOrEqual(1.5)": "to.be.at.most(1.5)",
      "toBeOneOf([1, 2])": "to.be.oneOf([1, 2])",
      "toHaveProperty('a', 1)": "to.have.property('a', 1)",
      "toMatchObject({ a: 1 })": "to.containSubset({ a: 1 })",
      "toThrowError(Refused)": "to.throw(Refused)",
      "toHaveReturned()": "toReturn()",
      "toHaveReturnedTimes(2)": "toReturnTimes(2)",
      "toHaveLastReturnedWith(2)": "lastReturnedWith(2)",
      "toHaveNthReturnedWith(1, 2)": "nthReturnedWith(1, 2)",
      "toExtend()": "toMatchObjectType()",
    }),
  );
  findingRows(scriptTest, [
    ...alike("expect(total(1)).toBeDefined()", "assert.isDefined(total(1), 'a')"),
    ...alike("expect(total(1)).toBeFalsy()", "assert.isFalse(total(1))"),
    ...alike("expect(total(1)).toBeLessThan(1.5)", "assert(1.5 > total(1))"),
    ...alike("expect(total(1)).toBeLessThanOrEqual(2)", "assert(2 >= total(1))"),
    ...alike("expect(total(1)).toBeGreaterThanOrEqual(2)", "assert(2 <= total(1))"),
  ]);

  const DUE = "page.getByTestId('due')";
  findingRows(browserTest, [
    ...["innerText()", "innerHTML()"].map((read) => [
      `expect(await ${DUE}.${read}).toBe('a')`,
      on(DUE)("toHaveText('a')"),
    ]),
    ...["allTextContents()", "allInnerTexts()"].map((read) => [
      `expect(await ${DUE}.${read}).toEqual(['a'])`,
      on(DUE)("toHaveText(['a'])"),
    ]),
    [`expect(await ${DUE}.isEnabled()).toBe(true)`, on(DUE)("toBeEnabled()")],
    ["expect((await page.reload()).status()).toBe(200)", "await page.reload().expect(200)"],
    ...stricter(on(DUE)("toHaveAccessibleName('ab')"), on(DUE)("toHaveAccessibleName(/a/)")),
    ...["toBeChecked", "toBeEditable", "toBeFocused", "toBeAttached"].map((state) => [
      on(DUE)(`${state}()`),
      on(DUE)(`not.${state}()`),
      FLIPPED,
    ]),
  ]);

  findingRows(
    (code) => pythonTest(`spy = mock.Mock()\ntotal(spy)\n${code}`),
    [
      ["spy.assert_any_await(1)", "spy.assert_any_call(1)"],
      ["spy.assert_called()", "assert spy.await_count > 0"],
      ["spy.assert_called_once()", "assert len(spy.call_args_list) == 1"],
      ["spy.assert_called_once()", "assert len(spy.await_args_list) == 1"],
      ["spy.assert_called_with(1)", "assert spy.call_args == [1]"],
      ['assert page.url == "a"', 'expect(page).to_have_url("a")'],
      [
        'assert page.locator("a").get_attribute("b") == "c"',
        'expect(page.locator("a")).to_have_attribute("b", "c")',
      ],
      ...stricter(
        'expect(page.locator("a")).to_have_css("b", "cd")',
        'expect(page.locator("a")).to_have_css("b", re.compile("c"))',
      ),
      ["assert isinstance(total(1), bool)", "assert total(1) is True"],
      ...Object.entries({
        LookupError: "IndexError",
        ArithmeticError: "(ZeroDivisionError, OverflowError)",
        OSError:
          "(FileNotFoundError, FileExistsError, PermissionError, TimeoutError, ConnectionError)",
        ValueError: "(UnicodeError, UnicodeDecodeError, UnicodeEncodeError, json.JSONDecodeError)",
      }).map(([parent, children]) => [
        `pytest.raises(${children}, total, 1)`,
        `pytest.raises(${parent}, total, 1)`,
        LOOSENED,
      ]),
    ],
  );
});
