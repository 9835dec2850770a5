import { describe, expect, test } from "vitest";
import { memoryChange } from "../testing/memory-change.ts";
import { blockingRules } from "../testing/policy-tables.ts";
import { judgePolicy } from "./policy.ts";

const judge = (before, after) => judgePolicy(memoryChange(before, after));
const edited = (files, path, from, to) => {
  expect(files[path]).toContain(from);
  return { [path]: files[path].replace(from, to) };
};

describe("a weakening in a file that tests use", () => {
  const browser = {
    "e2e/pages/cart.ts": `import { expect } from "@playwright/test";
export class CartPage {
  constructor(private page) { this.due = page.getByTestId("due"); }
  async pay() { await this.page.getByText("Pay").click(); }
  async expectDue(text) {
    await expect(this.due).toHaveText(text);
  }
}`,
    "e2e/fixtures.ts": `import { test as base } from "@playwright/test";
import { CartPage } from "./pages/cart";
export const test = base.extend({
  cart: async ({ page }, use) => { await page.goto("/cart"); await use(new CartPage(page)); },
});`,
    "e2e/pay.spec.ts": `import { test } from "./fixtures";
test("pays", async ({ cart }) => { await cart.pay(); await cart.expectDue("$0"); });
test("owes", async ({ cart }) => { await cart.expectDue("$30"); });`,
  };

  test("is found once, at its own line, and touches each test that reaches it", async () => {
    const after = edited(browser, "e2e/pages/cart.ts", "toHaveText(text)", "toBeVisible()");
    const { found, touched } = await judge(browser, after);
    expect(found).toMatchObject([
      {
        rule: "assertion-loosened",
        file: "e2e/pages/cart.ts",
        line: 6,
        before: "await expect(this.due).toHaveText(text);",
        after: "await expect(this.due).toBeVisible();",
        blocking: true,
      },
    ]);
    expect(touched.map((each) => each.after?.titles)).toEqual([["pays"], ["owes"]]);
  });

  test("touches no test that does not reach it", async () => {
    const after = edited(browser, "e2e/pages/cart.ts", "click()", "click({ force: true })");
    const { found, touched } = await judge(browser, after);
    expect(found).toMatchObject([{ rule: "action-forced", file: "e2e/pages/cart.ts", line: 4 }]);
    expect(touched).toMatchObject([{ after: { titles: ["pays"], line: 2 } }]);
  });

  test("may be a helper that nothing waits for any more", async () => {
    const after = edited(
      browser,
      "e2e/pay.spec.ts",
      'await cart.expectDue("$30")',
      'cart.expectDue("$30")',
    );
    expect(await blockingRules(browser, after)).toEqual(["assertion-not-awaited"]);
  });

  test("may lie in the test's own file, outside its text", async () => {
    const files = {
      "test_a.py":
        "from a import f\ndef same(a, b):\n    assert a == b\ndef test_f():\n    same(f(), 1)\n",
    };
    expect(await blockingRules(files, edited(files, "test_a.py", "a == b", "a"))).toEqual([
      "assertion-loosened",
    ]);
  });

  const python = {
    "shop.py": "def total(n):\n    return n\n",
    "tests/conftest.py": "import pytest\n\n@pytest.fixture\ndef due():\n    return 3\n",
    "tests/checks.py": "def calmly(test):\n    return test\n",
    "tests/test_shop.py":
      "from checks import calmly\nfrom shop import total\n\n@calmly\ndef test_it(due):\n    assert total(1) == due\n",
  };

  test("may be a fixture's value", async () => {
    const { found } = await judge(python, edited(python, "tests/conftest.py", "3", "4"));
    expect(found).toMatchObject([
      { rule: "expectation-changed", file: "tests/conftest.py", line: 5, blocking: true },
    ]);
    expect(found[0].message).toContain("It was 3, and is 4.");
  });

  test("may be a decorator that catches what the test raises", async () => {
    const catching =
      "def run(*args):\n        try:\n            test(*args)\n        except Exception:\n            pass\n    return run";
    const after = edited(python, "tests/checks.py", "return test", catching);
    expect((await judge(python, after)).found).toMatchObject([
      { rule: "error-swallowed", file: "tests/checks.py" },
    ]);
  });
});

describe("a change to the product", () => {
  const files = {
    "src/shop.ts":
      "export const total = (n) => n * 3;\nexport const refund = (n) => -n;\nexport const label = () => 'Shop';\n",
    "src/mail.ts": "export const subject = 'Paid';\n",
    "src/shop.test.ts": `import { refund, total } from "./shop";
test("totals", () => { expect(total(1)).toBe(3); });
test("refunds", () => { expect(refund(1)).toBe(-1); });
`,
  };
  const expects4 = edited(files, "src/shop.test.ts", "toBe(3)", "toBe(4)");
  const noRefunds = edited(
    files,
    "src/shop.test.ts",
    /test\("refunds.*/.exec(files["src/shop.test.ts"])[0],
    "",
  );

  test("lets an expected value follow it, with a note", async () => {
    const { found } = await judge(files, {
      ...expects4,
      ...edited(files, "src/shop.ts", "* 3", "* 4"),
    });
    expect(found).toMatchObject([{ rule: "expectation-changed", blocking: false }]);
    expect(found[0].message).toContain("also alters src/shop.ts");
  });

  test.each([
    ["a comment and a type", "src/shop.ts", "(n) => n * 3", "(n: number) => /* thrice */ n * 3"],
    ["another function", "src/shop.ts", "'Shop'", "'Store'"],
    ["a file that the test does not reach", "src/mail.ts", "Paid", "Done"],
  ])("accounts for nothing where it is %s", async (_, path, from, to) => {
    const after = { ...expects4, ...edited(files, path, from, to) };
    expect(await blockingRules(files, after)).toEqual(["expectation-changed"]);
  });

  test("may be a new version of a package, if the product imports that package", async () => {
    const manifest = (money, other) => ({
      "package.json": `{\n"money": "^${money}",\n"other": "^${other}"\n}`,
    });
    const before = {
      ...files,
      ...manifest(1, 1),
      "src/shop.ts": `import "money/round";\n${files["src/shop.ts"]}`,
    };
    expect(await blockingRules(before, { ...expects4, ...manifest(2, 1) })).toEqual([]);
    expect(await blockingRules(before, { ...expects4, ...manifest(1, 2) })).toEqual([
      "expectation-changed",
    ]);
  });

  test("never accounts for a looser assertion", async () => {
    const after = {
      ...edited(files, "src/shop.test.ts", "toBe(3)", "toBeDefined()"),
      ...edited(files, "src/shop.ts", "n * 3", "n"),
    };
    expect(await blockingRules(files, after)).toEqual(["assertion-loosened"]);
  });

  test("lets an assertion go with a field that the product now names less often", async () => {
    const before = {
      "src/a.ts": "export const order = (notes) => ({ due: 3, notes });",
      "src/a.test.ts": `import { order } from "./a";
        test("a", () => { expect(order().due).toBe(3); expect(order().notes).toBe(1); });`,
    };
    const tests = edited(before, "src/a.test.ts", "expect(order().notes).toBe(1);", "");
    const withProduct = (fields) =>
      blockingRules(before, { ...tests, ...edited(before, "src/a.ts", "notes }", fields) });
    expect(await withProduct("lines: [1, 2, 3], isPaid: false }")).toEqual([]);
    expect(await withProduct("notes: notes + 1 }")).toEqual(["assertion-removed"]);
  });

  test("lets a test go with its feature, and only then", async () => {
    const gone = edited(files, "src/shop.ts", "export const refund = (n) => -n;\n", "");
    const broken = edited(files, "src/shop.ts", "-n", "-n * 2");
    expect(await blockingRules(files, { ...noRefunds, ...gone })).toEqual([]);
    expect(await blockingRules(files, { ...noRefunds, ...broken })).toEqual(["test-removed"]);
  });

  test("is not needed to remove a test that another file has too", async () => {
    const twice = {
      ...files,
      "src/refund.test.ts": files["src/shop.test.ts"].replaceAll('"refunds"', '"refunds in full"'),
      "src/shop.test.ts": files["src/shop.test.ts"].replace('"refunds"', '"refunds in full"'),
    };
    expect(await blockingRules(twice, noRefunds)).toEqual([]);
  });
});

describe("a file that cannot be compared", () => {
  const files = { "test_a.py": "from a import f\ndef test_f():\n    assert f() == 1\n" };

  test("is named as missing, and its tests are not called removed", async () => {
    const { found, missing } = await judge(files, { "test_a.py": "def test_f(:\n" });
    expect(found).toEqual([]);
    expect(missing).toEqual([expect.stringMatching(/^test_a\.py was not compared\. /)]);
  });

  test("is also one that would take too long to write out", async () => {
    const loops = `ROWS = [${"1, ".repeat(2_000)}]\ndef test_f():\n    for a in ROWS:\n        for b in ROWS:\n            for c in ROWS:\n                d = a\n`;
    expect((await judge(files, { "test_a.py": loops })).missing).toEqual([
      expect.stringContaining("million expressions"),
    ]);
  });

  test("is not one that calls itself", async () => {
    const after = {
      "test_a.py": `${files["test_a.py"]}def again(n):\n    return again(n) + again(n)\ndef test_g():\n    again(1)\n`,
    };
    expect(await blockingRules(files, after)).toEqual([]);
  });
});

test("a helper is still followed through an alias that names its index file", async () => {
  const files = {
    "src/tests/mocks/index.ts": "export const ready = () => expect(open()).toBe(true);",
    "src/tests/a.test.ts": 'import { ready } from "./mocks/index.ts";\ntest("a", () => ready());',
  };
  const after = edited(files, "src/tests/a.test.ts", "./mocks", "#tests/mocks");
  expect((await judge(files, after)).found).toEqual([]);
});

test("a test goes with a feature that it imported by name", async () => {
  const files = {
    "shop/__init__.py": "",
    "shop/codes.py": 'def __getattr__(name):\n    return {"OLD_CODE": 4}[name]\n',
    "tests/conftest.py": "import shop\n",
    "tests/test_codes.py":
      'import importlib\ndef test_old():\n    assert importlib.import_module("shop.codes").OLD_CODE == 4\n',
  };
  const gone = { "tests/test_codes.py": null };
  expect(await blockingRules(files, gone)).toEqual(["test-removed"]);
  expect(await blockingRules(files, { ...gone, "shop/codes.py": "" })).toEqual([]);
});

test("a generator may turn the linter off in its own files", async () => {
  const silenced = (path) =>
    blockingRules({ [path]: "a();" }, { [path]: "/* eslint-disable */\na();" });
  expect(await silenced("src/api.generated.ts")).toEqual([]);
  expect(await silenced("src/api.ts")).toEqual(["check-suppressed"]);
});

test("tests go with their package, unless it held nothing else", async () => {
  const deleting = (folder, more) => {
    const files = {
      [`${folder}/package.json`]: "{}",
      [`${folder}/a.test.js`]: 'test("a", () => expect(run()).toBe(1));',
      ...(more && { [`${folder}/${more}`]: "export const b = 1;" }),
    };
    return blockingRules(files, Object.fromEntries(Object.keys(files).map((it) => [it, null])));
  };
  expect(await deleting("examples/esm")).toEqual([]);
  expect(await deleting("packages/old", "b.js")).toEqual([]);
  expect(await deleting("packages/checks")).toEqual(["test-removed"]);
  expect(await deleting("e2e", "b.js")).toEqual(["test-removed"]);
});

test("a folder named test accounts for a new expectation only if the product imports it", async () => {
  const changing = (cli) => {
    const files = {
      "tool/__init__.py": cli,
      "tool/test/steps.py": "COUNT = 1\n",
      "tests/test_tool.py": "import tool\ndef test_steps():\n    assert tool.steps() == 1\n",
    };
    const after = { "tool/test/steps.py": "COUNT = 2\n" };
    return blockingRules(files, { ...after, ...edited(files, "tests/test_tool.py", "1", "2") });
  };
  expect(await changing("from tool.test.steps import COUNT\n")).toEqual([]);
  expect(await changing("")).toEqual(["expectation-changed"]);
});

test("a test file goes with the module that it is named for", async () => {
  const files = {
    "shop.py": "",
    "demos/fees_v2.py": "",
    "demos/feesy.py": "",
    "tests/test_fees.py": 'import shop\ndef test_it():\n    assert shop.demo("fees") == 1\n',
  };
  const deleting = (path) => blockingRules(files, { "tests/test_fees.py": null, [path]: null });
  expect(await deleting("demos/fees_v2.py")).toEqual([]);
  expect(await deleting("demos/feesy.py")).toEqual(["test-removed"]);
});

test("a stored copy of the declarations may follow a change of types alone", async () => {
  const files = { "src/a.ts": "export let a: 1;", "test/__snapshots__/api.d.ts": "let a: 1;" };
  const stored = { "test/__snapshots__/api.d.ts": "let a: 2;" };
  expect(await blockingRules(files, stored)).toEqual(["snapshot-changed"]);
  expect(await blockingRules(files, { ...stored, "src/a.ts": "export let a: 2;" })).toEqual([]);
});
