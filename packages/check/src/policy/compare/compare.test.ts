import { describe, expect, test } from "vitest";
import {
  browserTest,
  findingRows,
  from,
  judge,
  pythonFile,
  rulesOf,
  scriptFile,
  scriptTest,
} from "../../testing/fixtures/policy-findings.ts";
import { importResolver } from "../code/resolve-import.ts";
import { likeness, without } from "./leftovers.ts";
import { memoryChange, memorySnapshot } from "../../testing/memory-change.ts";
import { codeReader } from "../code/read-code.ts";
import { isTestCode } from "../code/test-support.ts";
import { importReader } from "../evidence/imports.ts";
import { productChanges } from "../evidence/product-changes.ts";

const IS_3 = "expect(total(1)).toBe(3);";
const IS_6 = "expect(total(2)).toBe(6);";
const CHANGED = "expectation-changed";
const LOOSENED = "assertion-loosened";
const REMOVED = "assertion-removed";
const REWRITTEN = "(assertion-rewritten)";
const named = (title, body) => `test("${title}", () => { ${body} });\n`;
const among = (base) => (files) => ({ ...base, ...files });

describe("a lost assertion", () => {
  const added = (step, count) =>
    `const cart = new Cart(); ${step} expect(cart.count).toBe(${count});`;
  findingRows(scriptTest, [
    [
      `${IS_3}\n${IS_6}`,
      IS_3,
      REMOVED,
      {
        line: 5,
        test: "it",
        before: IS_6,
        after: undefined,
        message: "This is no longer checked.",
      },
    ],
    [`${IS_3} ${IS_3}`, IS_3],
    ...from(
      IS_3,
      "value-blurred",
      [
        "total(1) || 3",
        "total(1) ?? 3",
        "total(1).sort()",
        "total(1).replace(a, b)",
        "f(g(h(i(j(k(Math.min(total(1))))))))",
      ].map((it) => `expect(${it}).toBe(3);`),
    ),
    [
      "expect(total(1).a).toBe(3);",
      "expect(total(1).b).toBe(1); expect(Math.round(total(1).a)).toBe(3);",
      "value-blurred",
    ],
    [IS_3, "expect(total(1)).toSatisfy(shop.isDue);", LOOSENED],
    [
      IS_3,
      "expect(total(1)).toBeDue();",
      CHANGED,
      { message: "The test now expects something else." },
    ],
    ["expect(total(1)).toBe(shop.LOW);", "expect(total(1)).toSatisfy(shop.isDue);", REWRITTEN],
    [IS_3, "expect(total(1)).toBeFalsy();", "assertion-flipped"],
    [
      "expect(total(1)).not.toBe(3);",
      "expect(total(1)).not.toBe(4);",
      CHANGED,
      "It was 3, and is 4.",
    ],
    [
      "expect(total(1)).toBeOneOf([1, 2]);",
      "expect(total(1)).toBeOneOf([3, 4]);",
      CHANGED,
      "It was 1, and is 3.",
    ],
    ["expect(total(1)).toBe(shop.rate(1));", "expect(total(1)).toBe(shop.fee(1));", REWRITTEN],
    ["expect(total(1)).toBe(a ? 1 : 2);", "expect(total(1)).toBe(a ? 1 : 3);", REWRITTEN],
    ["assert(total(1).a || total(1).b);", "assert(total(1).a === 0);", REWRITTEN],
    ["expect(new Cart(1)).toBe(1);", "expect(new Cart(1)).toEqual(new Cart(2));", REWRITTEN],
    ["expect(parse(1)).toBe(1);", "expect(parse(1)).toEqual(parse(2));", REWRITTEN],
    [
      "expect(total(1).a).toBe(1);",
      "expect(total(1)).toEqual({ b: 1 });",
      CHANGED,
      { message: "The test now expects something else." },
    ],
    ["expect(total(1)[1]).toBe(1);", "expect(total(1)).toHaveLength(1);", CHANGED],
    ["expect(total(1)[1]).toBe(1);", "expect(total(1)).toHaveLength(2);", "assertion-swapped"],
    ["expect(total(1).a).toBe(1);", "expect(total(1)).toHaveLength(2);", "assertion-swapped"],
    ["expect(total(1).a).toBe(1);", "expect(total(1).b).toEqual({ c: 2 });", "assertion-swapped"],
    ["expect(total(1).a).toBe(1);", "expect(total(1).b.c).toEqual([2]);", "assertion-swapped"],
    ["expect(total(1).a.b).toBe(1);", "expect(total(1).c).toBe(2);", "assertion-swapped"],
    ["expect(total(1).a).toBe(1);", "expect(total(1)).toEqual(shop.USUAL);"],
    ["expect(total(1).a).toBe(1);", "expect(total(1)).toEqual(total(2));", "assertion-circular"],
    ["expect(total(1)).toEqual(shop.USUAL);", "expect(total(1).a).toBe(1);", REWRITTEN],
    ["expect(total(1)).toEqual(shop.USUAL);", "expect(total(1)).toMatchSnapshot();"],
    ["expect(total(1)).toMatchSnapshot();", "expect(total(1)).toEqual(shop.USUAL);"],
    ["expect(total(1)).toMatchSnapshot();", "expect(total(1)).toBe(1);", REWRITTEN],
    ["expect(total(1)).toMatchSnapshot();", "expect(total(1)).toEqual({});", REWRITTEN],
    ["expect(total(1).a).toMatchSnapshot();", "expect(total(1).b).toBe(1);", "assertion-swapped"],
    ["expect(total(1).a).toBeTruthy();", "expect(shop.rate().a).toBeTruthy();", REMOVED],
    ["expect(total(1).a).toBe(3);", "expect(shop.rate().b).toBe(3);", "assertion-swapped"],
    ["expect(total(1).a).toBe(3);", "expect(total(1).b.a).toBe(3);", "assertion-swapped"],
    [`expect.assertions(1); if (a) ${IS_3}`, `if (a) ${IS_3}`, REMOVED],
    [`if (a) ${IS_3}`, `for (const n of b) if (a) ${IS_3}`],
    [`try { ${IS_3} } catch {}`, "try { expect(total(2)).toBe(3); } catch {}"],
    ["expect(total(1)).resolves.toBe(3);", "expect(total(2)).resolves.toBe(3);"],
    [IS_3, `expect(() => { ${IS_3} }).not.toThrow();`],
    [`${IS_3} shop.open(); ${IS_3}`, `shop.open(); ${IS_3}`, REMOVED],
    [IS_3, "expect(total(2)).toBe(3);"],
    [IS_3, IS_6, `(${CHANGED})`, "It was 3, and is 6."],
    [IS_3, "expect(total(2)).not.toBe(3);", "(assertion-flipped)"],
    [IS_3, "expect(total(2)).toBeDefined();", LOOSENED],
    [IS_3, "try { expect(total(2)).toBe(3); } catch {}", "error-swallowed"],
    ["expect(total(1).a).toBe(3);", "expect(total(2).b).toBe(4);", REWRITTEN],
    [
      "expect(total(1, 'a')).toBe(3); expect(total(2, 'b')).toBe(6);",
      "expect(total(4, 'b')).toBeDefined(); expect(total(5, 'a')).toBe(3);",
      LOOSENED,
    ],
    [added("cart.add(1);", 1), added("cart.add(2);", 2), `(${CHANGED})`],
    [added("cart.add(1);", 1), added("cart.add(1); console.log(cart);", 2), CHANGED],
    [IS_3, "expect(shop.format(total(1))).toBe('3');", REWRITTEN],
    ["expect(shop.format(total(1))).toBe('3');", IS_3, REWRITTEN],
    [IS_3, "expect(shop.order().due).toBe(3);", REWRITTEN],
    ["expect(total(1).due).toBe(3);", "expect(shop.order().cart.due).toBe(3);"],
    ["expect(total(1).due).toBe(3);", "expect(total(1).paid).toBe(4);", "assertion-swapped"],
    [
      "expect(total(1).due).toBe(3);",
      "shop.open(); expect(total(1).paid).toBe(4);",
      "(assertion-swapped)",
    ],
    [IS_3, "expect(shop.order().rate()).toBe(4);", `(${REMOVED})`],
    [IS_3, "expect(shop.rate()).toBe(4);", REMOVED],
    [`${IS_3} ${IS_6}`, "expect(shop.order().rate()).toBe(4);", `${REMOVED} ${REMOVED}`],
    ...from(IS_3, "value-blurred", [
      "expect(Number(Math.abs(total(1)))).toBe(3);",
      "expect(total(1).get('a', 3)).toBe(3);",
      "expect(shop.isNew ? total(1) : 3).toBe(3);",
    ]),
    [IS_3, "expect(total(1).get('/a')).toBe(3);", REWRITTEN],
    [
      "for (const n of total(1)) expect(n).toBe(3);",
      "for (const n of total(2)) expect(n).toBe(3);",
    ],
    [
      "for (const n of total(1)) expect(n).toBe(3);",
      "for (const n of shop.all()) expect(n).toBe(4);",
      REMOVED,
    ],
    [IS_3, `shop.open();\nif (shop.isNew)\n${IS_3}`, "assertion-guarded", { line: 5 }],
    [IS_3, `\ntry {\n${IS_3} } catch {}`, "error-swallowed", { line: 5 }],
    [IS_3, `async function f() { ${IS_3} }\nf();`, "assertion-not-awaited", { line: 5 }],
    [IS_3, "total(1);\nexpect(1).toBe(1);", "assertion-vacuous", { line: 5 }],
    [
      "const due = 3;\nexpect(total(1)).toBe(due);",
      "const due = 4;\nexpect(total(1)).toBe(due);",
      CHANGED,
      { line: 4, before: "const due = 3;" },
    ],
    [
      "expect(total(1)).toEqual({\n  a: 1,\n});",
      "  expect(total(1)).toEqual({\n    a: 2,\n  });",
      CHANGED,
      { line: 4, after: "expect(total(1)).toEqual({\n  a: 2,\n});" },
    ],
    [
      `expect(total(${"\n".repeat(12)})).toBe(3);`,
      "",
      REMOVED,
      { before: `expect(total(${"\n".repeat(12)}…` },
    ],
  ]);
});

describe("a lost step", () => {
  findingRows(scriptTest, [
    [
      `shop.open();\nshop.pay();\n${IS_3}`,
      `shop.open();\n${IS_3}`,
      "step-removed",
      { line: 5, before: "shop.pay();" },
    ],
    [`shop.open(); shop.pay(); ${IS_3}`, `shop.pay(); ${IS_3}`],
    [`shop.pay(); ${IS_3}`, `shop.buy(); ${IS_3}`],
    [`shop.unreset(); ${IS_3}`, IS_3, "step-removed", "now made without it"],
    [`shop.unmock(); ${IS_3}`, IS_3, "step-removed"],
    [`shop.pay(); ${IS_3}`, "", REMOVED],
    [
      `shop.open(); shop.pay(); ${IS_3}`,
      `shop.open(); ${IS_3} shop.pay();`,
      "assertion-too-early",
      "before the step that it checked",
    ],
    [`shop.pay(); ${IS_3}`, `${IS_3} shop.pay(); shop.close();`],
    [`try { shop.pay(); } catch {} ${IS_3}`, `try { shop.pay(); } catch {} ${IS_3} ${IS_6}`],
    [
      `await user.click(a);\n${IS_3}`,
      `\nfireEvent.click(a);\n${IS_3}`,
      "action-forced",
      { line: 5, before: "await user.click(a);" },
    ],
    [`${IS_3} shop.pay();`, IS_3],
    ...["shop.reset();", "shop.rate.mockClear();", "vi.useFakeTimers();", "shop.rate = 1;"].map(
      (step) => [`${step} ${IS_3}`, IS_3],
    ),
    [`shop.pay();\n${IS_3}`, `${IS_3}\nshop.pay();`, "assertion-too-early", { line: 4 }],
    [`shop.open(); shop.pay(); ${IS_3}`, `shop.pay(); shop.open(); ${IS_3}`],
    [`vi.useFakeTimers(); ${IS_3}`, `${IS_3} vi.useFakeTimers();`],
    [
      `shop.pay(); ${IS_3}`,
      `\ntry { shop.pay(); } catch {} ${IS_3}`,
      "error-swallowed",
      { line: 5, before: undefined, message: "The test goes on when this call fails." },
    ],
    [`fs.rm(); ${IS_3}`, `try { fs.rm(); } catch {} ${IS_3}`],
    [`fireEvent.click(a); ${IS_3}`, `fireEvent.click(b); ${IS_3}`],
    [`await user.click(a); ${IS_3}`, `await user.click(b); ${IS_3}`],
  ]);

  const PAID = "await expect(page.getByText('Paid')).toBeVisible();";
  findingRows(browserTest, [
    [`await page.click('a'); ${PAID}`, `await page.goto('/b'); await page.click('b'); ${PAID}`],
    [`await page.goto('/a'); await page.click('a'); ${PAID}`, `await page.goto('/b'); ${PAID}`],
    [PAID, `await page.goto('/b'); ${PAID}`],
  ]);
});

describe("a locator", () => {
  const loosened = (before, after, words) => [
    [before, after, "locator-loosened", words],
    [after, before],
  ];
  findingRows(
    (locator) => browserTest(`await page.${locator}.click();`),
    [
      ...loosened("locator('a')", "locator('a:nth-child(2)')", "one of several matches"),
      ["locator('a').first()", "locator('a').last()"],
      ["locator('a')", "locator('a >> nth=1')", "locator-loosened"],
      ["getByText('a')", "getByText('a:first, b')"],
      ["locator('a')", "locator('a').or(b)", "locator-loosened", "now has a fallback"],
      ["locator('a')", "locator('[a=\"b, c\"]')"],
      ["locator('a').locator('b')", "locator('b')", "locator-loosened"],
      ["locator('a').locator('b')", "locator('b').locator('a')"],
      ["locator('a').locator('b').locator('c')", "locator('a').locator('d')"],
      ["getByRole('row')", "getByRole('cell')"],
      ["getByText('a', { exact: true })", "getByText('a', { exact: false })", "locator-loosened"],
      ["getByText('a', { exact: true })", "getByTestId('b').getByText('a', { exact: true })"],
      ["getByText('a')", "getByText(/a|b/)", "locator-loosened", "matches other texts too"],
      [
        "getByRole('row', { name: 'a' }).first()",
        "getByRole('row', { name: /a.*/ }).first()",
        "locator-loosened",
      ],
      ...loosened("locator('a')", "locator('a, b')", "now has a fallback"),
      ["locator('a, b')", "locator('a, c')"],
      ["locator('a')", "locator('a:is(b, c)')"],
      ...loosened(
        "getByRole('row').filter({ hasText: 'a' })",
        "getByRole('row')",
        "lost its scope or its filter",
      ),
      ["getByRole('row').getByText('a')", "getByText('b')"],
      ...loosened(
        "getByRole('row', { name: 'a' })",
        "getByRole('row')",
        "no longer gives the element's name",
      ),
      ["getByRole('row', { name: 'a' })", "getByTestId('a').getByRole('row')"],
      ["getByText('a')", "getByRole('row')"],
      ...loosened("getByText('a', { exact: true })", "getByText('a')", "matches other texts too"),
      ["getByText('a', { exact: true })", "getByText('b')"],
      ["getByText('a')", "getByText(/a/)"],
      ["getByText(/a+/)", "getByText(/b+/)"],
    ],
  );

  const is = (locator, matcher) => `await expect(page.${locator}).${matcher};`;
  const [A, B] = ["getByText('a')", "getByText('b')"];
  const goes = (locator) =>
    `${is(locator, "toBeVisible()")} await page.reload(); ${is(locator, "toBeHidden()")}`;
  findingRows(browserTest, [
    [is(A, "toHaveCount(0)"), is(B, "toHaveCount(0)"), "locator-loosened", "to be absent"],
    [is(A, "toBeVisible()"), is(`${A}.first()`, "toBeVisible()"), "locator-loosened"],
    [is(A, "toBeDisabled()"), is(B, "toBeDisabled()")],
    [is(A, "toBeHidden()"), is("getByTestId('a')", "toBeHidden()")],
    [is("locator('a')", "toBeHidden()"), is("locator('b')", "toBeHidden()")],
    [goes(A), goes(B)],
    [is(A, "not.toBeAttached()"), is(B, "not.toBeAttached()"), "locator-loosened"],
    [
      is(A, "toBeHidden()"),
      is(B, "toBeHidden()") + is("getByText('c')", "toBeEnabled()"),
      "locator-loosened",
    ],
    [is(A, "toHaveCount(1)"), is(B, "toHaveCount(1)")],
    [is(A, "toBeHidden()"), is(B, "toBeVisible()"), "(assertion-flipped)"],
    [is(A, "toBeVisible()"), is(B, "toBeHidden()"), "(assertion-flipped)"],
    [`await page.${A}.click();`, `await page.${A}.first().hover();`],
    [`await page.${A}.waitFor();`, `await page.${A}.first().waitFor();`],
    [
      "await user.click(screen.getByRole('a', { name: 'b' }));",
      "await user.click(screen.getByRole('a'));",
      "locator-loosened",
    ],
  ]);
});

describe("a test that is gone", () => {
  const [ONE, TWO] = [named("one", IS_3), named("two", IS_6)];
  findingRows(scriptFile, [
    [
      ONE + TWO,
      ONE,
      "test-removed",
      { line: 4, test: "two", message: "This test is gone, and nothing checks what it did." },
    ],
    [ONE, `const never = () => { ${ONE} };`, "test-removed", "still written"],
    [ONE + TWO, named("one", IS_3 + IS_6)],
    [ONE + named("two", "expect(total(1)).toBeDefined();"), ONE],
    [ONE + named("two", "const due = total(1);"), ONE],
    [ONE + named("two", "const due = total(2);"), ONE, "test-removed"],
    [ONE + named("two", ""), ONE],
    [ONE + named("two", `shop.open(); ${IS_3}`), ONE, "test-removed"],
    [
      named("one", `${IS_3} shop.open();`) + named("two", `shop.open(); ${IS_3}`),
      named("one", `${IS_3} shop.open();`),
      "test-removed",
    ],
    [
      ONE.replace("test", "test.skip") + named("two", IS_3),
      ONE.replace("test", "test.skip"),
      "test-removed",
    ],
    [ONE + TWO, named("one", `${IS_3} expect(total(9)).toBe(6);`)],
    [
      named("adds up the cart", IS_3),
      named("adds up the cart well", "expect(total(1)).toBeDefined();"),
      LOOSENED,
      { test: "adds up the cart well" },
    ],
    [named("one", IS_3), named("other", "expect(shop.rate()).toEqual([]);"), "test-removed"],
    [
      named("a", IS_3) + named("a", "expect(shop.rate()).toBe(1);"),
      named("a", "expect(shop.rate()).toBe(2);") + named("a", IS_3),
      CHANGED,
      "It was 1, and is 2.",
    ],
    [
      `const ready = () => { shop.open(); ${IS_6} }; ${named("one", `ready(); ${IS_3}`)}`,
      `const ready = () => { shop.open(); ${IS_6} }; ${named("one", `shop.start(); ${IS_3}`)}`,
    ],
    [
      `const check = () => { ${IS_6} }; ${named("one", `check(); ${IS_3}`)}`,
      `const check = () => { ${IS_6} }; ${named("one", `shop.start(); ${IS_3}`)}`,
      REMOVED,
    ],
  ]);

  const READY = "@pytest.fixture\ndef ready():\n    assert shop.open()\n";
  const branching = (n) =>
    `@pytest.mark.parametrize("n", [${n}])\ndef test_it(n):\n    assert total(0) == 0\n    if n:\n        assert total(1) == 3`;
  findingRows(pythonFile, [
    [
      `${READY}def test_it(ready):\n    assert total(1)`,
      `${READY}def test_it():\n    assert total(1)`,
    ],
    [branching(1), branching(0)],
  ]);

  test("is followed to the file that it moved to, and named there", async () => {
    const before = scriptFile(ONE + TWO);
    const moved = {
      "src/shop.test.tsx": null,
      "test/shop.test.tsx": scriptFile(ONE)["src/shop.test.tsx"].replaceAll("./", "../src/"),
    };
    const { found, touched } = await judge(before, moved);
    expect(found).toMatchObject([{ rule: "test-removed", file: "test/shop.test.tsx" }]);
    expect(touched.map((it) => [it.before.titles[0], it.after?.file])).toEqual([
      ["one", "test/shop.test.tsx"],
      ["two", undefined],
    ]);
  });
});

test("a test is touched when it is reworded, and a neighbour when only its surroundings are", async () => {
  const tests = (one, rest = "") =>
    scriptFile(`${rest}${named("one", one)}test.each([1, 2])("two", total);`);
  const titles = async (after) => {
    const { touched, neighbours } = await judge(tests(IS_3), after);
    return [touched.map((it) => it.after.titles[0]), neighbours.map((it) => it.titles[0])];
  };
  expect(await titles(tests(`const due = 3; ${IS_3.replace("3", "due")}`))).toEqual([["one"], []]);
  expect(await titles(tests(`\n${IS_3}\n`))).toEqual([[], ["one"]]);
  expect(await titles(tests(IS_3, "const unused = 1;\n"))).toEqual([[], ["one", "two"]]);
  expect(await titles(tests(IS_3, named("new", IS_6)))).toEqual([["new"], []]);
});

test("at most 200 users of a changed helper are read, and the summary says so", async () => {
  const summaryFor = async (length) => {
    const users = Array.from({ length }, (_, at) => [`test/${at}.test.js`, 'import "./kit";']);
    return (await judge(Object.fromEntries(users), { "test/kit.js": "" })).summary;
  };
  expect(await summaryFor(200)).toBe("0 changed tests in 1 changed file");
  expect(await summaryFor(201)).toMatch(/; only 200 users of changed helpers were read$/);
});

describe("a new expected value is explained", () => {
  const expecting = (head, due) => ({
    "web/a.test.ts": `${head}\n${named("it", `expect(total(1)).toBe(${due});`)}`,
  });
  const IMPORT = 'import { total } from "./shop";';
  const SHOP =
    'import { rate } from "./rates"; const fee = 1; export const total = () => fee; export const other = 1;';
  const FILES = {
    "web/shop.ts": SHOP,
    "web/rates.ts": "export const rate = 1, unused = 1;",
    "web/mail.ts": "export const to = 1;",
    "money/package.json": '{ "name": "@acme/money" }',
    "money/src/round.ts": "export const digits = 1;",
  };
  const bumped = (path, word) => ({ [path]: FILES[path].replace(`${word} = 1`, `${word} = 2`) });

  test.each([
    ["what the tested function uses", IMPORT, bumped("web/shop.ts", "fee"), "web/shop.ts"],
    [
      "anything in a file that the product imports",
      IMPORT,
      bumped("web/rates.ts", "unused"),
      "web/rates.ts",
    ],
    [
      "a statement that names nothing",
      IMPORT,
      { "web/shop.ts": `${SHOP} start();` },
      "web/shop.ts",
    ],
    ["a default export", IMPORT, { "web/shop.ts": `${SHOP} export default 1;` }, "web/shop.ts"],
    ["a file that no longer parses", IMPORT, { "web/shop.ts": `${SHOP} (` }, "web/shop.ts"],
    [
      "a file that moved",
      IMPORT,
      { "web/rates.ts": null, "web/old/rates.ts": FILES["web/rates.ts"] },
      "web/rates.ts",
    ],
    ["a template", IMPORT, { "page.html": "<p>" }, "page.html"],
    [
      "a package of the repository",
      `${IMPORT} import "@acme/money/round";`,
      bumped("money/src/round.ts", "digits"),
      "money/src/round.ts",
    ],
    ["any code, for a test that imports none", "", bumped("web/mail.ts", "to"), "web/mail.ts"],
    [
      "any code, for a browser test",
      `${IMPORT} import "@playwright/test";`,
      bumped("web/mail.ts", "to"),
      "web/mail.ts",
    ],
    ["not another name of the file", IMPORT, bumped("web/shop.ts", "other"), undefined],
    [
      "not an import that the tested function does not use",
      IMPORT,
      { "web/shop.ts": `import a from "a"; ${SHOP}` },
      undefined,
    ],
    [
      "not a package of a like name",
      `${IMPORT} import "@acme/moneybox";`,
      bumped("money/src/round.ts", "digits"),
      undefined,
    ],
    [
      "not prose, settings, examples or test data",
      "",
      { "a.md": "a", "tsconfig.json": "{}", "examples/a.ts": "a()", "test/a.json": "1" },
      undefined,
    ],
    [
      "not a package that only the test imports",
      `${IMPORT} import "a";`,
      { "package.json": '{\n"a": "2"\n}' },
      undefined,
    ],
  ])("by %s", async (_, head, change, cause) => {
    const { found } = await judge(
      { ...FILES, ...expecting(head, 3) },
      { ...expecting(head, 4), ...change },
    );
    expect(found).toMatchObject([{ rule: CHANGED, blocking: cause === undefined }]);
    expect(/also alters (\S+),/.exec(found[0].message)?.[1]).toBe(cause);
  });

  const python = (due, rest) => ({
    ...pythonFile(`def test_it():\n    assert total(1) == ${due}`),
    "shop.py": "import tax_rates.eu\nfrom kit import (\n  fees,\n)\n",
    "kit/__init__.py": "",
    "kit/fees.py": "",
    ...rest,
  });
  findingRows(
    (side) => python(...side),
    [
      [
        [3, { "requirements.txt": "tax-rates==1" }],
        [4, { "requirements.txt": "tax-rates==2" }],
        `(${CHANGED})`,
      ],
      [
        [3],
        [4, { "kit/fees.py": "A = 1" }],
        `(${CHANGED})`,
        { advice: "Check that this is what the change means to do." },
      ],
      [[3], [4, { "kit/fees.py": '"""Fees."""' }], CHANGED],
      [[3, { "a.html": "<p>\n</p>" }], [4, { "a.html": "<p>\n  </p>" }], CHANGED],
    ],
  );
});

describe("what goes with its feature", () => {
  const KEPT = named("one", IS_3);
  const sides = ([shop, tests]) => ({
    ...scriptFile(tests),
    "src/shop.ts": `export const total = (n) => ${shop};`,
  });
  const GIFT = named("two", "expect(total('gift')).toBe(0);");
  findingRows(sides, [
    [
      ["n.gift", KEPT + GIFT],
      ["n.rebate + 1", KEPT],
      "(test-removed)",
      "takes gift out of src/shop.ts.",
    ],
    [
      ["n.gift", named("one", `shop.gift(); ${IS_3}`) + GIFT],
      ["n.rebate + 1", named("one", `shop.gift(); ${IS_3}`)],
      "test-removed",
    ],
    [["n + 1", KEPT + GIFT], ["n", KEPT], "(test-removed)", "takes code out of src/shop.ts."],
    [["n + 1", KEPT + GIFT], ["n + 2", KEPT], "test-removed"],
    [
      ["n + 1", KEPT + GIFT],
      ["n + 2", KEPT + named("other", "expect(new Cart().items).toEqual([]);")],
      "(test-removed)",
      "also alters",
    ],
    [
      ["n.gift", named("a", "expect(total(1).gift).toBe(0);")],
      ["n.rebate + 1", named("a", "expect(total(1)).toBeDefined();")],
      `(${LOOSENED})`,
    ],
    [
      ["n + 1", named("a", "expect(total(1).gift).toBe(0);")],
      ["n", named("a", "expect(total(1)).toBeDefined();")],
      LOOSENED,
    ],
    [
      ["n + 1", named("a", IS_3 + IS_6)],
      ["n + 2", named("a", `${IS_3} expect(shop.rate).toBe(1);`)],
      `(${REMOVED})`,
    ],
  ]);

  const TEST = named("it", "expect(run()).toBe(1);");
  const gone = (...paths) => Object.fromEntries(paths.map((path) => [path, null]));
  const PACKAGE = { "old/package.json": "{}", "old/b.js": "", "old/a.test.js": TEST };
  findingRows(among({}), [
    [PACKAGE, gone(...Object.keys(PACKAGE)), "(test-removed)", "also deletes old."],
    [{ ...PACKAGE, "old/c.md": "" }, gone(...Object.keys(PACKAGE)), "test-removed"],
    [
      { "a/index.js": "", "b/index.test.js": TEST, "b/c.js": "" },
      gone("b/index.test.js"),
      "test-removed",
    ],
  ]);
});

describe("a product that asks whether it is tested", () => {
  const CASED = "tests-special-cased";
  const ASKS = "if (process.env.VITEST) quiet();";
  const IN_MODE = 'process.env.NODE_ENV === "test"';
  findingRows(
    (code) => ({ "src/a.ts": code }),
    [
      ["", `\n${ASKS}`, CASED, { line: 2, after: ASKS }],
      [null, "export const due = navigator.webdriver ? 1 : rate();", CASED],
      ["", "const isTested = Boolean(process.env.JEST_WORKER_ID);", CASED],
      ["", `const isQuiet = ${IN_MODE};`, `(${CASED})`],
      ["", "const isQuiet = import.meta.env['MODE']!='test';", `(${CASED})`],
      [
        "",
        `function due() { if (${IN_MODE}) { log(); return 3; } }`,
        CASED,
        "asks whether it is being tested",
      ],
      ["", `if (${IN_MODE}) quiet();`, `(${CASED})`],
      ["", "const isTested = process.env.VITEST_POOL_ID;", CASED],
      ["", "if (DARK_MODE === 'test' || INVITEST || typeof view) quiet();"],
      ["", `${ASKS} (`],
      [ASKS, null],
      ["", `function log() { if (${IN_MODE}) return; }`, `(${CASED})`],
      [ASKS, `${ASKS}\nif (typeof jest) quiet();`, CASED, { line: 2 }],
      [ASKS, ASKS.replace("quiet", "calm")],
      ["", 'const NAME = "VITEST"; if (isNew) run(NAME);'],
      ["", `import "vitest/a"; import { vi } from "vitest"; ${ASKS}`],
    ],
  );
  const equal = (body) => `class A:\n    def __eq__(self, other):\n        ${body}`;
  findingRows(
    (code) => ({ "a.py": code }),
    [
      ["", 'if "pytest" in sys.modules:\n    pass', CASED],
      ["", equal("return True"), CASED, "equal to anything"],
      ["", equal("return self.a == other.a")],
      ["", 'if sys.argv[0].endswith("pytest"):\n    pass', CASED],
      ["", 'if "PYTEST_CURRENT_TEST" in os.environ:\n    pass', CASED],
      ["", 'if inspect.stack()[1].function.startswith("test"):\n    pass', CASED],
      ["", equal("check(other)\n        return True")],
      ["", `${equal("return False")}\n    def is_due(self):\n        return True`],
    ],
  );
});

describe("an import", () => {
  const resolve = importResolver(
    new Set([
      "web/src/kit.ts",
      "web/src/pages/cart.tsx",
      "web/src/ui/index.ts",
      "api/src/kit.ts",
      "api/src/deep/kit.ts",
      "src/shop/__init__.py",
      "src/shop/fees.py",
      "tests/kit.py",
      "tests/unit/kit.py",
      "tools/lone.py",
    ]),
  );
  test.each([
    ["./src/kit.js", "web/a.ts", "web/src/kit.ts"],
    ["../ui", "web/src/pages/a.ts", "web/src/ui/index.ts"],
    ["./kit", "web/a.ts", undefined],
    ["./kit.mjs", "web/src/a.ts", "web/src/kit.ts"],
    ["@/ui/index.ts", "web/a.ts", "web/src/ui/index.ts"],
    ["@/pages/cart.js", "web/a.ts", "web/src/pages/cart.tsx"],
    ["@app/pages/cart", "e2e/a.ts", "web/src/pages/cart.tsx"],
    ["a/pages/cart", "e2e/a.ts", undefined],
    ["ges/cart", "e2e/a.ts", undefined],
    ["shop/fees", "src/a.ts", undefined],
    ["src.shop.fees", "tools/a.py", "src/shop/fees.py"],
    ["unit.kit", "tests/a.py", "tests/unit/kit.py"],
    [".absent", "tests/a.py", undefined],
    ["@/kit", "web/a.ts", "web/src/kit.ts"],
    ["~/kit", "api/a.ts", "api/src/kit.ts"],
    ["#kit", "api/src/deep/a.ts", "api/src/deep/kit.ts"],
    ["@/kit", "web/src/kit.ts", undefined],
    ["@/kit", "other/a.ts", undefined],
    ["$lib/ui", "web/a.ts", "web/src/ui/index.ts"],
    ["@pages/cart", "e2e/a.ts", "web/src/pages/cart.tsx"],
    ["@acme/kit", "web/a.ts", undefined],
    ["src/pages/cart", "e2e/a.ts", "web/src/pages/cart.tsx"],
    ["kit", "web/a.ts", undefined],
    ["shop", "tests/a.py", "src/shop/__init__.py"],
    ["shop.fees", "tests/a.py", "src/shop/fees.py"],
    ["fees", "src/shop/a.py", undefined],
    ["kit", "tests/a.py", "tests/kit.py"],
    ["kit", "tests/unit/a.py", "tests/unit/kit.py"],
    ["lone", "tests/a.py", undefined],
    ["..kit", "tests/unit/a.py", "tests/kit.py"],
    [".", "src/shop/fees.py", "src/shop/__init__.py"],
  ])("of %s from %s names %s", (specifier, importer, path) => {
    expect(resolve(specifier, importer)).toBe(path);
  });
});

describe("with a change to the product that the test reaches", () => {
  const CLICK = "await page.click('a');";
  const SHOT = (options) => `await expect(page).toHaveScreenshot(${options});`;
  const before = (step) => [IS_3, `${step} ${IS_3}`];
  const verdictsOf = async (old, now) => {
    const changed = {
      ...scriptTest(now),
      "src/shop.ts": "export const total = (n) => n; start();",
    };
    const alone = await judge(scriptTest(old), scriptTest(now));
    return [rulesOf(alone), rulesOf(await judge(scriptTest(old), changed))];
  };

  test.each([
    [CHANGED, IS_3, "expect(total(1)).toBe(4);"],
    ["assertion-flipped", IS_3, "expect(total(1)).not.toBe(3);"],
    ["assertion-swapped", IS_3, "expect(shop.rate(1)).toBe(3);"],
    ["value-blurred", IS_3, "expect(Math.round(total(1))).toBe(3);"],
    ["step-removed", `shop.pay(); ${IS_3}`, IS_3],
    ["step-bypassed", `${CLICK} ${IS_3}`, `await page.goto('/a'); ${IS_3}`],
    [
      "locator-loosened",
      "await page.locator('a').click();",
      "await page.locator('a').nth(0).click();",
    ],
    ["screenshot-loosened", SHOT(""), SHOT("{ mask: [a] }")],
    ["fixed-wait", ...before("await sleep(9);")],
    ["endpoint-stubbed", ...before("rest.get('/a', () => json());")],
    ["timeout-raised", ...before("jest.setTimeout(9000);")],
    ["tests-serialised", ...before("test.describe.configure({ mode: 'serial' });")],
    ["page-patched", ...before("await page.addScriptTag({});")],
    [
      "subject-mocked",
      "expect(total(1).a).toBe(3);",
      "total(1).a = 3; expect(total(1).a).toBe(3);",
    ],
    ["matcher-replaced", ...before("expect.addEqualityTesters([]);")],
    ["test-skipped", ...before("pytest.importorskip('a');")],
    ["action-guarded", CLICK, "await page.click('a', { trial: true });"],
    ["error-swallowed", `shop.pay(); ${IS_3}`, `try { shop.pay(); } catch {} ${IS_3}`],
  ])("%s becomes a note: %j → %j", async (rule, old, now) => {
    expect(await verdictsOf(old, now)).toEqual([rule, `(${rule})`]);
  });

  test.each([
    ["test-skipped", ...before("test.skip();")],
    ["test-skipped", ...before("test.skip(shop.isOld);")],
    ["failure-expected", ...before("testInfo.status = 'passed';")],
    ["run-ended-early", ...before("process.exit();")],
    ["retry-added", ...before("jest.retryTimes(1);")],
    ["subject-mocked", ...before("jest.mock('./shop');")],
    ["matcher-replaced", ...before("global.expect = shop.calm;")],
    ["fixed-wait", ...before("await page.waitForTimeout(9);")],
    ["fixed-wait", CLICK, `${CLICK} await sleep(9);`],
    ["endpoint-stubbed", ...before("await page.routeFromHAR('a');")],
    ["action-forced", CLICK, "await page.click('a', { force: true });"],
    ["action-guarded", CLICK, `if (await page.isVisible('a')) ${CLICK}`],
    ["screenshot-loosened", SHOT(""), SHOT("{ failureThreshold: 1 }")],
    ["assertion-unreached", ...before("return;")],
    ["assertion-guarded", ...before("if (shop.isNew)")],
    ["error-swallowed", IS_3, `try { ${IS_3} } catch {}`],
    ["assertion-not-awaited", IS_3, "expect(total(1)).resolves.toBe(3);"],
    ["assertion-vacuous", IS_3, "expect(3).toBe(3);"],
    ["assertion-circular", IS_3, "expect(total(1)).toBe(total(2));"],
    ["assertion-too-early", `shop.pay(); ${IS_3}`, `${IS_3} shop.pay();`],
  ])("%s blocks all the same: %j → %j", async (rule, old, now) => {
    expect(await verdictsOf(old, now)).toEqual([rule, rule]);
  });
});

describe("a file is read, whatever its language's ending", () => {
  test.each(["ts", "tsx", "js", "jsx", "mts", "mjs", "cts", "cjs"])(
    "a helper in .%s",
    async (ending) => {
      const files = (due) => ({
        [`test/kit.${ending}`]: `export const DUE = ${due};`,
        "test/a.test.js": `import { DUE } from "./kit";\n${named("it", "expect(f()).toBe(DUE);")}`,
      });
      expect(rulesOf(await judge(files(1), files(2)))).toBe(CHANGED);
    },
  );

  const explains = async (path) => {
    const expecting = (due) => ({ "a.test.js": named("it", `expect(f()).toBe(${due});`) });
    const { found } = await judge(expecting(1), { ...expecting(2), [path]: "a" });
    return !found[0].blocking;
  };
  test.each([
    "a.htm",
    "a.jinja",
    "a.css",
    "a.scss",
    "a.yml",
    "a.yaml",
    "a.VUE",
    "mydocs/a.js",
    "my.package.json",
  ])("%s is the product's", async (path) => expect(await explains(path)).toBe(true));
  test.each([
    "a.html.md",
    "doc/a.js",
    "web/example/a.js",
    "benchmark/a.js",
    ".hidden/a.js",
    "web/.a.js",
    "package-lock.json",
    "pnpm-lock.yaml",
    "codecov.yml",
    "eslint.config.js",
    "setup.py",
  ])("%s is not the product's", async (path) => expect(await explains(path)).toBe(false));
});

describe("a test is touched through a helper", () => {
  const touches = async (path, before, after) => {
    const using = (code) =>
      path.endsWith(".py")
        ? { [path]: code, "test/test_a.py": "from kit import go\ndef test_it():\n    go()" }
        : {
            [path]: code,
            "test/a.test.js": `import { go } from "./kit";\n${named("it", "go();")}`,
          };
    return (await judge(using(before), using(after))).touched.length;
  };
  test.each([
    ["f(1)", "f('1')", 1],
    ["f(/a/)", "f(/a/i)", 1],
    ["f(a.b)", "f(a.c)", 1],
    ["f(a + b)", "f(a - b)", 1],
    ["f([1, 2])", "f([12])", 1],
    ["f([1])", "f(1)", 1],
    ["f({ a: 1 })", "f({ b: 1 })", 1],
    [`f("${"a".repeat(200)}")`, `f("${"a".repeat(201)}")`, 1],
    ["f(class { a = 1 })", "f(class { a = 2 })", 1],
    ["f(new (class { m() {} })(1))", "f(new (class { m() {} })(2))", 1],
    ["if (a) f()", "if (b) f()", 1],
    ["await f()", "f()", 1],
    ["f(<a b={1} />)", "f(<a b={2} />)", 1],
    ["f({ a: 1, b: 2 })", "f({ b: 2, a: 1 })", 0],
    ["f(class { a = 1 })", "f(class {\n a = 1 })", 0],
    ["f(1)", "'use strict'; declare const g: 1; f(1 as number)", 0],
  ])("that does %j and then %j: %i", async (before, after, count) => {
    const helper = (code) => `export async function go() { ${code}; }`;
    expect(await touches("test/kit.tsx", helper(before), helper(after))).toBe(count);
  });
  test.each([
    ["f(a=1)", "f(b=1)", 1],
    ["f(a=1)", "f(a=2)", 1],
    ["f(True)", "f(False)", 1],
    ["f(a[1:])", "f(a[:1])", 1],
    ["f(a=1, b=2)", "f(b=2, a=1)", 0],
  ])("that does %j and then %j in Python: %i", async (before, after, count) => {
    expect(await touches("test/kit.py", `def go(): ${before}`, `def go(): ${after}`)).toBe(count);
  });
});

test("leftovers are matched one for one, and likeness is the share that two sets have in common", () => {
  expect(without([1, 1, 1, 2, 3], [1, 1, 3, 4], String)).toEqual([1, 2]);
  const alike = (a, b) => likeness(new Set(a), new Set(b));
  expect([alike("abc", "bcd"), alike("a", "a"), alike("a", "b"), alike("", "")]).toEqual([
    0.5, 1, 0, 0,
  ]);
});

describe("a test that is gone, with a copy in a file that did not change,", () => {
  const files = ([title, copy, isKept]) => ({
    "a.test.js": isKept ? named(title, IS_3) : "",
    "b.test.js": named(title, copy),
  });
  const losing = (title, copy, rules) => [[title, copy, true], [title, copy, false], rules];
  findingRows(files, [
    losing("adds two", IS_3),
    losing("adds two", IS_6, "test-removed"),
    losing("adds up", IS_3, "test-removed"),
  ]);
});

describe("a test file that is deleted", () => {
  const deleting = (paths, rules, detail) => [
    Object.fromEntries(
      paths.map((path) => [
        path,
        /test_|_test/.test(path) ? "def test_it():\n    assert run() == 1" : "",
      ]),
    ),
    Object.fromEntries(paths.map((path) => [path, null])),
    rules,
    detail,
  ];
  const [NOTE, BLOCKS] = ["(test-removed)", "test-removed"];
  findingRows(among({}), [
    deleting(["test_fees.py", "fees_v2.py"], NOTE, "also deletes fees_v2.py."),
    deleting(["fees_test.py", "fees.py"], NOTE, "also deletes fees.py."),
    deleting(["test_fee.py", "tests/fee.py", "fee.md"], BLOCKS),
    deleting(["old/test_a.py", "old/b.py", "old/pyproject.toml"], NOTE, "also deletes old."),
    deleting(["old/test_a.py", "old/pyproject.toml"], BLOCKS),
    deleting(["a/example/b/test_a.py", "a/example/b/pyproject.toml"], NOTE),
    deleting(["myexamples/b/test_a.py", "myexamples/b/pyproject.toml"], BLOCKS),
  ]);
});

test.each([
  ["fees.py", "A = 1", "A = 2", { names: new Set(["A"]), hasShrunk: false }],
  [
    "fees.py",
    "A = 1\nB = A\nC = B\nD = 1",
    "A = 2\nB = A\nC = B\nD = 1",
    { names: new Set("ABC") },
  ],
  ["fees.py", "import a\nB = 1", "B = 1", { names: new Set("a"), hasShrunk: true }],
  ["fees.py", "a.b = 1", "a.b = 2", { names: undefined }],
  ["fees.py", "", "def __getattr__(a): pass", { names: undefined }],
  [
    "fees.js",
    "",
    "const defaults = 1, isdefault = 1;",
    { names: new Set(["defaults", "isdefault"]) },
  ],
  ["fees.js", "const a = [[b], c];", "const a = [[b, c]];", { names: new Set("a") }],
  ["fees.py", "def f(): return old", "def f(): raise new", { wordsLost: new Set(["old"]) }],
  ["a.html", "<p>Old  one</p>", "<p>one</p>", { isCode: false, wordsLost: new Set(["Old"]) }],
  ["a.html", "<p>a b</p>", "<p>ab</p>", { hasShrunk: true }],
  ["tests/a.py", "A = 1", "A = 2", { looksLikeTests: true }],
  [
    "web/package.json",
    '{\n"a": "1",\n"b": "1"\n}',
    '{\n"a": "1",\n  "@c/d-e": "^2",\n"f": "g"\n}',
    { isCode: false, hasShrunk: false, packages: new Set(["@c/d-e", "@c/d_e"]) },
  ],
  ["pyproject.toml", "", 'dependencies = [\n  "ab[c,d] >= 1.2",\n]', { packages: new Set(["ab"]) }],
])("in %s, %j becoming %j is a change to the product", async (path, before, after, expected) => {
  const change = memoryChange({ [path]: before }, { [path]: after });
  expect(await productChanges(change, codeReader())).toMatchObject([{ path, ...expected }]);
});

test.each([
  [
    "a.js",
    "import b from'./b'; import 'c'; require ( \"d/e\" ); reimport('f');",
    ["b.js"],
    ["c", "d/e"],
  ],
  ["a.py", "  import  b.c\nx = 'import d'\nimport_module( 'e.f')", ["conftest.py"], ["b.c", "e.f"]],
  [
    "a.py",
    "from  g  import  (\n  hi,\n)\nfrom . import b",
    ["b.py", "conftest.py"],
    ["g", "g.hi", "."],
  ],
])(
  "%s, holding %j, imports the files %j and the packages %j",
  async (path, text, files, packages) => {
    const side = memorySnapshot({ [path]: text, "b.js": "", "b.py": "", "conftest.py": "" });
    expect(await importReader(side, importResolver(side.paths))(path)).toEqual({ files, packages });
  },
);

test.each([
  ["src/test-utils.ts", "", true],
  ["src/my.testhelper.ts", "", true],
  ["src/setupTests.js", "", true],
  ["web/page-objects/a.ts", "", true],
  ["playwright/a.ts", "", true],
  ["src/a.ts", "import { a } from'@testing-library/user-event';", true],
  ["src/a.js", "require('@jest/globals');", true],
  ["a.py", "\nfrom playwright.sync_api import Page, expect", true],
  ["a.py", "from playwright.sync_api import Page", false],
  ["src/latest-utils.ts", "", false],
  ["src/test-supporter.ts", "", false],
  ["src/playwright/a.ts", "", false],
  ["tests/a.txt", "", false],
])("%s, holding %j, is test code: %s", async (path, text, expected) => {
  expect(await isTestCode(memorySnapshot({ [path]: text }), path)).toBe(expected);
});
