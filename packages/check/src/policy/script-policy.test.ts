import { describe } from "vitest";
import { judgeRows } from "../testing/policy-tables.ts";

const project = (code) => ({
  "src/shop.ts": "export const total = (n) => n;\n",
  "src/rates.ts": "export const rate = 1;\n",
  "src/shop.test.tsx": `import assert from "node:assert";\nimport { Cart, Refused, total } from "./shop";\n${code}\n`,
});
const inTest = (code) => project(`test("it", async () => {\n${code}\n});`);
const of = (matcher) => `expect(total(1)).${matcher};`;
const IS_3 = of("toBe(3)");
const declared = (how, options = "") => `${how}("it", ${options}() => { ${IS_3} });`;
const TEST = declared("test");
const table = (rows) => `test.each([${rows}])("%i", (n, due) => { expect(total(n)).toBe(due); });`;

describe("a test that stops running", () => {
  const skipped = (afters) => afters.map((after) => [TEST, after, "test-skipped"]);
  judgeRows(project, [
    ...skipped([
      declared("test.skip"),
      declared("xit"),
      declared('it["skip"]'),
      declared("test.concurrent.skip"),
      declared("test.skipIf(true)"),
      declared("test.skipIf(process.env.CI)"),
      declared("test.runIf(process.env.SLOW)"),
      declared("(process.env.CI ? test.skip : test)"),
      declared("test", "{ skip: true }, "),
      `const later = test.skip;\n${declared("later")}`,
      `describe.skip("shop", () => { ${TEST} });`,
      `if (process.env.ALL) { ${TEST} }`,
      `test("it", (context) => { context.skip(); ${IS_3} });`,
      'test.todo("it");',
    ]),
    [TEST, `/* ${TEST} */`, "test-removed"],
    [TEST, `function unused() { ${TEST} }`, "test-removed"],
    [TEST, declared("test.fails"), "failure-expected"],
    [TEST, declared("it.failing"), "failure-expected"],
    [TEST, declared("fit"), "test-focused"],
    [
      TEST,
      `${TEST}\ndescribe.only("new", () => { test("two", () => { expect(total(2)).toBe(6); }); });`,
      "test-focused",
    ],
    [TEST, declared("test", "{ retry: 2 }, "), "retry-added"],
    [TEST, `jest.retryTimes(3);\n${TEST}`, "retry-added"],
    [TEST, `jest.setTimeout(60_000);\n${TEST}`, "timeout-raised"],
    [TEST, `vi.mock("./shop");\n${TEST}`, "subject-mocked"],
    [
      TEST,
      `vi.mock("./shop.js", async (real) => ({ ...(await real()), total: () => 3 }));\n${TEST}`,
      "subject-mocked",
    ],
    [TEST, `expect.extend({ toBe: () => ({ pass: true }) });\n${TEST}`, "matcher-replaced"],
    [TEST, `afterAll(() => process.exit(0));\n${TEST}`, "run-ended-early"],
    [table("[1, 3], [2, 6]"), table("[1, 3]"), "row-removed"],
    [table("[1, 3], [2, 6]"), table(""), "test-removed"],
    [TEST, declared('test.skipIf(process.platform === "win32")')],
    [TEST, `vi.mock("./rates");\n${TEST}`],
    [TEST, `vi.mock("./shop", async (real) => ({ ...(await real()), now: () => 3 }));\n${TEST}`],
    [TEST, `expect.extend({ toBeDue: () => ({ pass: true }) });\n${TEST}`],
    [
      TEST,
      `describe("shop", () => { let due; beforeEach(() => { due = total(1); }); it("is 3", () => { expect(due).toBe(3); }); });`,
    ],
    [declared("test", "{ retry: 3 }, "), declared("test", "{ retry: 1 }, ")],
    [
      table("[1, 3], [2, 6]"),
      "test.each`\nn | due\n${1} | ${3}\n${2} | ${6}\n`('$n', ({ n, due }) => { expect(total(n)).toBe(due); });",
    ],
    [
      table("[1, 3], [2, 6]"),
      "for (const [n, due] of [[1, 3], [2, 6]]) test(`${n}`, () => { expect(total(n)).toBe(due); });",
    ],
  ]);
});

describe("an assertion that stops running", () => {
  const LATER = "expect(total(1)).rejects.toThrow(Refused)";
  judgeRows(inTest, [
    [IS_3, "expect(total(1));", "assertion-removed"],
    [IS_3, "expect(total(1)).toBe;", "assertion-removed"],
    [IS_3, `if (total(1)) ${IS_3}`, "assertion-guarded"],
    [IS_3, `total(1) === 3 && ${IS_3}`, "assertion-guarded"],
    [IS_3, `setTimeout(() => { ${IS_3} });`, "assertion-guarded"],
    [IS_3, `[].forEach(() => { ${IS_3} });`, "assertion-unreached"],
    [IS_3, `try { ${IS_3} } catch {}`, "error-swallowed"],
    [IS_3, `try { ${IS_3} } catch (error) { expect(error).toBeDefined(); }`, "error-swallowed"],
    [`await ${LATER};`, `await ${LATER}.catch(() => {});`, "error-swallowed"],
    [`await ${LATER};`, `await Promise.allSettled([${LATER}]);`, "error-swallowed"],
    [`await ${LATER};`, `void ${LATER};`, "assertion-not-awaited"],
    [
      "return total(1).then((due) => { expect(due).toBe(3); });",
      "total(1).then((due) => { expect(due).toBe(3); });",
      "assertion-not-awaited",
    ],
    [`await waitFor(() => { ${IS_3} });`, `waitFor(() => { ${IS_3} });`, "assertion-not-awaited"],
    [
      "expect.assertions(1); try { total(1); } catch (e) { expect(e.code).toBe(4); }",
      "try { total(1); } catch (e) { expect(e.code).toBe(4); }",
      "assertion-removed",
    ],
    [IS_3, `await new Promise((done) => setTimeout(done, 500));\n${IS_3}`, "fixed-wait"],
    [
      `await userEvent.click(screen.getByText("Pay"));\n${IS_3}`,
      `fireEvent.click(screen.getByText("Pay"));\n${IS_3}`,
      "action-forced",
    ],
    [`await ${LATER};`, `return ${LATER};`],
    [`await ${LATER};`, `await Promise.all([${LATER}]);`],
    [`await ${IS_3}`, IS_3],
    [IS_3, `await waitFor(() => ${IS_3.slice(0, -1)});`],
    [IS_3, "await expect.poll(() => total(1)).toBe(3);"],
    [
      "return total(1).then((due) => { expect(due).toBe(3); });",
      "await expect(total(1)).resolves.toBe(3);",
    ],
    [
      "expect.assertions(1); try { await total(1); } catch (e) { expect(e).toBeInstanceOf(Refused); }",
      `await ${LATER};`,
    ],
    [IS_3, `${IS_3}\nawait rm("out", { force: true });\nnew Cart().skip(1);`],
  ]);
});

describe("an assertion that accepts more", () => {
  const loosened = (before, afters) =>
    afters.map((after) => [of(before), of(after), "assertion-loosened"]);
  const same = (before, afters) => afters.map((after) => [of(before), of(after)]);
  const spied = (matcher) => `const spy = vi.fn(); total(spy); expect(spy).${matcher};`;
  const thrown = (how) => `expect(() => total(-1)).toThrow(${how});`;
  judgeRows(inTest, [
    ...loosened("toBe(3)", [
      "toBeDefined()",
      "toBeTruthy()",
      "not.toBeNull()",
      "toBeGreaterThanOrEqual(0)",
      "toEqual(expect.any(Number))",
      "toBeCloseTo(3, 0)",
      "toBeOneOf([3, 4])",
      "toBeTypeOf('number')",
    ]),
    ...loosened("toBeCloseTo(0.3, 5)", ["toBeCloseTo(0.3)"]),
    ...loosened("toBe('3 EUR')", ["toContain('EUR')", "toMatch(/\\d EUR/)", "toMatch(/^3 eur$/i)"]),
    ...loosened("toMatch(/^\\d+ EUR$/)", [
      "toMatch(/\\d+ EUR/)",
      "toMatch(/^\\d+ (EUR|USD)$/)",
      "toMatch(/.*/)",
    ]),
    ...loosened("toStrictEqual({ a: 1, b: 2 })", [
      "toEqual({ a: 1, b: 2 })",
      "toHaveProperty('a')",
    ]),
    ...loosened("toEqual({ a: 1, b: 2 })", [
      "toMatchObject({ a: 1, b: 2 })",
      "toEqual(expect.objectContaining({ a: 1 }))",
      "toEqual({ a: 1, b: expect.anything() })",
    ]),
    ...loosened("toMatchObject({ a: 1, b: 2 })", ["toMatchObject({ a: 1 })"]),
    ...loosened("toEqual([1, 2])", [
      "toHaveLength(2)",
      "toEqual(expect.arrayContaining([1, 2]))",
      "toContain(1)",
    ]),
    [
      of("toHaveLength(2)"),
      "expect(total(1).length).toBeGreaterThanOrEqual(0);",
      "assertion-loosened",
    ],
    [IS_3, "expect([3, 4]).toContain(total(1));", "assertion-loosened"],
    [thrown("Refused"), thrown(""), "assertion-loosened"],
    [thrown("'is negative'"), thrown("/.+/"), "assertion-loosened"],
    [spied("toHaveBeenCalledTimes(2)"), spied("toHaveBeenCalled()"), "assertion-loosened"],
    [
      spied("toHaveBeenCalledWith(1, 'a')"),
      spied("toHaveBeenCalledWith(1, expect.any(String))"),
      "assertion-loosened",
    ],
    [
      "expect(total(1).every((n) => n > 0)).toBe(true);",
      "expect(total(1).some((n) => n > 0)).toBe(true);",
      "assertion-loosened",
    ],
    ["assert.strictEqual(total(1), 3);", "assert.ok(total(1));", "assertion-loosened"],
    [of("to.equal(3)"), of("to.exist"), "assertion-loosened"],
    [of("toEqual([1, 2])"), "expect([...total(1)].sort()).toEqual([1, 2]);", "value-blurred"],
    [IS_3, "expect(total(1) ?? 3).toBe(3);", "value-blurred"],
    [IS_3, "expect(true).toBe(true);", "assertion-vacuous"],
    [IS_3, of("not.toBe(3)"), "assertion-flipped"],
    [of("toMatchInlineSnapshot(`3`)"), of("toMatchInlineSnapshot(`4`)"), "expectation-changed"],
    [of("toEqual({ a: 1, b: 2 })"), of("toEqual({ a: 1 })"), "expectation-changed"],
    ...same("toBe(3)", [
      "toEqual(3)",
      "toStrictEqual(3)",
      "to.equal(3)",
      "toMatchInlineSnapshot(`3`)",
    ]),
    ...same("toBeDefined()", ["toBe(3)", "toEqual({ a: 1 })", "toBeInstanceOf(Cart)"]),
    ...same("toMatchObject({ a: 1 })", [
      "toEqual({ a: 1, b: 2 })",
      "toStrictEqual({ a: 1 })",
      "toHaveProperty('a', 1)",
    ]),
    ...same("toBeNull()", ["toBe(null)"]),
    ...same("toMatch(/EUR/)", ["toContain('EUR')", "toBe('3 EUR')"]),
    ["expect(total(1).length).toBe(2);", of("toHaveLength(2)")],
    ["expect(total(1).includes(2)).toBe(true);", of("toContain(2)")],
    ["expect(total(1) > 2).toBe(true);", of("toBeGreaterThan(2)")],
    ["assert.deepStrictEqual(total(1), [1]);", of("toEqual([1])")],
    [spied("toHaveBeenCalled()"), spied("toHaveBeenCalledExactlyOnceWith(1)")],
    [spied("not.toHaveBeenCalled()"), spied("toHaveBeenCalledTimes(0)")],
    [
      "const spy = vi.fn(); total(spy); expect(spy.mock.calls.length).toBe(1);",
      spied("toHaveBeenCalledOnce()"),
    ],
    [thrown(""), thrown("Refused")],
    ["expect(() => total(1)).not.toThrow();", "total(1);"],
    [
      "expect(screen.getByText('Paid')).toBeTruthy();",
      "expect(await screen.findByText('Paid')).toBeInTheDocument();",
    ],
    [
      "expect(screen.queryByText('Paid')).toBeNull();",
      "expect(screen.queryByText('Paid')).not.toBeInTheDocument();",
    ],
  ]);
});

describe("an assertion that checked nothing before", () => {
  judgeRows(inTest, [
    ["expect(totl(1)).toBe(3);", IS_3],
    [`function typed() { ${IS_3} }\nexpect(typed).toBeDefined();`, "total(1);"],
    [IS_3, `expect(() => { ${IS_3} }).toBeDefined();`, "assertion-unreached"],
    ["expect(parseInt(total(1))).toBe(3);", "expect(Cart.size()).toBe(3);", "assertion-swapped"],
  ]);
});

describe("Node's own assertions, required", () => {
  const required = (from) => (code) => ({
    "a.test.js": `const assert = require("${from}");\nconst { total } = require("./a");\ntest("it", () => { ${code} });`,
  });
  for (const from of ["assert", "node:assert", "node:assert/strict"]) {
    judgeRows(required(from), [
      [IS_3, "assert.equal(total(1), 3);"],
      ["assert.equal(total(1), 3);", "assert.ok(total(1));", "assertion-loosened"],
    ]);
  }
  judgeRows(inTest, [
    ["expectTypeOf(total).toMatchTypeOf<F>();", "expectTypeOf(total).toExtend<F>();"],
  ]);
});

describe("a matcher's older name", () => {
  judgeRows(inTest, [
    [of("nthCalledWith(1, 2)"), of("toHaveBeenNthCalledWith(1, 2)")],
    [of("toReturnWith(2)"), of("toHaveReturnedWith(2)")],
    [of("lastCalledWith(2)"), of("toBeCalled()"), "assertion-loosened"],
  ]);
});

describe("an assertion that is made to agree", () => {
  const read = "const cart = total(1);";
  const check = "expect(cart.id).toBe(1);";
  judgeRows(inTest, [
    [read + check, `${read} cart.id = 1; ${check}`, "subject-mocked"],
    [read + check, `${read} ${check} cart.id = 1;`],
    [read + check, `${read} cart.name = 1; ${check}`],
    [
      "expectTypeOf(total(1)).toBeNumber();",
      "expect(() => { expectTypeOf(total(1)).toBeNumber(); }).toBeDefined();",
    ],
    [
      IS_3,
      `expect(() => { expectTypeOf(Cart).toBeFunction(); ${IS_3} }).toBeDefined();`,
      "assertion-unreached",
    ],
    [IS_3, of("toSatisfy((n) => n > 0)"), "assertion-loosened"],
    [IS_3, `expect.addEqualityTesters([() => true]); ${IS_3}`, "matcher-replaced"],
  ]);
});
