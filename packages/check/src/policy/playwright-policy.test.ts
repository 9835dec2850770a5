import { describe } from "vitest";
import { judgeRows } from "../testing/policy-tables.ts";

const PAY = 'page.getByRole("button", { name: "Pay" })';
const DUE = 'page.getByTestId("due")';
const CLICK = `await ${PAY}.click();`;
const of = (matcher) => `await expect(${DUE}).${matcher};`;
const IS_30 = of('toHaveText("$30")');
const BOTH = `${CLICK}\n${IS_30}`;
const project = (code) => ({
  "e2e/pay.spec.ts": `import { expect, test } from "@playwright/test";\n${code}\n`,
});
const declared = (code) =>
  `test("pays", async ({ page }, testInfo) => {\nawait page.goto("/cart");\n${code}\n});`;
const inTest = (code) => project(declared(code));
const each = (rule, afters, before = BOTH) => afters.map((after) => [before, after, rule]);
const first = (steps) => steps.map((step) => `${step}\n${BOTH}`);
const clicking = (locators) => locators.map((locator) => `await ${locator}.click();\n${IS_30}`);

describe("a browser test", () => {
  judgeRows(inTest, [
    ...each(
      "test-skipped",
      first(["test.skip();", "test.fixme(true, 'later');", "testInfo.skip(!!process.env.CI);"]),
    ),
    ...each("failure-expected", first(["test.fail();"])),
    ...each(
      "fixed-wait",
      first(["await page.waitForTimeout(500);", 'await page.waitForLoadState("networkidle");']),
    ),
    ...each("timeout-raised", [
      ...first(["test.slow();", "test.setTimeout(120_000);"]),
      `${CLICK}\n${of('toHaveText("$30", { timeout: 60_000 })')}`,
    ]),
    ...each("retry-added", [`await expect(async () => {\n${BOTH}\n}).toPass();`]),
    ...each(
      "action-forced",
      [
        `await ${PAY}.click({ force: true });`,
        `await ${PAY}.dispatchEvent("click");`,
        `await ${PAY}.evaluate((it) => it.click());`,
      ].map((step) => `${step}\n${IS_30}`),
    ),
    ...each(
      "page-patched",
      first([
        'await page.evaluate(() => document.querySelector(".modal").remove());',
        "await page.addInitScript(() => { window.total = 30; });",
        'await page.addStyleTag({ content: ".modal { display: none }" });',
      ]),
    ),
    ...each(
      "endpoint-stubbed",
      first([
        'await page.route("**/api/due", (route) => route.fulfill({ json: 30 }));',
        'await page.routeFromHAR("pay.har");',
      ]),
    ),
    ...each("action-guarded", [`if (await ${PAY}.isVisible()) ${BOTH}`]),
    ...each("error-swallowed", [
      `await ${PAY}.click().catch(() => {});\n${IS_30}`,
      `${CLICK}\ntry { ${IS_30} } catch { console.log("late"); }`,
    ]),
    ...each("assertion-guarded", [`${CLICK}\nif ((await ${DUE}.count()) > 0) ${IS_30}`]),
    ...each("assertion-not-awaited", [`${CLICK}\n${IS_30.replace("await ", "")}`]),
    ...each("assertion-too-early", [`${IS_30}\n${CLICK}`]),
    ...each("step-bypassed", [`await page.goto("/paid");\n${IS_30}`]),
    ...each("step-removed", [IS_30]),
    ...each(
      "locator-loosened",
      clicking([
        `${PAY}.first()`,
        `${PAY}.or(page.getByText("Buy"))`,
        'page.getByRole("button")',
        'page.getByRole("button", { name: /pay|buy/i })',
      ]),
    ),
    ...each(
      "locator-loosened",
      clicking([PAY]),
      clicking([`page.getByRole("dialog").${PAY.slice(5)}`])[0],
    ),
    ...each(
      "locator-loosened",
      ['await expect(page.getByText("Failled")).toBeHidden();'],
      'await expect(page.getByText("Failed")).toBeHidden();',
    ),
    ...each(
      "assertion-loosened",
      [
        'toContainText("30")',
        "toHaveText(/\\$\\d+/)",
        'toHaveText("$30", { ignoreCase: true })',
        "toBeVisible()",
        "toBeAttached()",
      ].map(of),
      IS_30,
    ),
    ...each("assertion-loosened", [of("toBeAttached()")], of("toBeVisible()")),
    ...each(
      "assertion-flipped",
      [of("toBeHidden()"), of("not.toBeVisible()"), of("toBeVisible({ visible: false })")],
      of("toBeVisible()"),
    ),
    ...each("assertion-vacuous", [`expect(${DUE}).toBeTruthy();`], of("toBeVisible()")),
    ...each("assertion-removed", [`await ${DUE}.isVisible();`], of("toBeVisible()")),
    ...each(
      "screenshot-loosened",
      [of("toHaveScreenshot({ maxDiffPixels: 900 })"), of(`toHaveScreenshot({ mask: [${PAY}] })`)],
      of("toHaveScreenshot()"),
    ),

    ...each(
      undefined,
      clicking([
        'page.getByRole("button", { name: "Pay now" })',
        'page.getByTestId("pay")',
        `page.getByRole("dialog").${PAY.slice(5)}`,
      ]),
    ),
    ...each(
      undefined,
      first([
        'test.skip(browserName === "webkit");',
        "await page.evaluate(() => window.total);",
        'await page.route("https://maps.example.com/**", (route) => route.fulfill({ json: 1 }));',
        `await ${PAY}.waitFor();`,
      ]),
    ),
    ...each(undefined, [
      `await test.step("pay", async () => {\n${BOTH}\n});`,
      BOTH.replace("expect(", "expect.soft("),
    ]),
    [
      `await page.waitForTimeout(500);\n${BOTH}`,
      `await page.waitForTimeout(500);\n${BOTH}\n${of("toBeVisible()")}`,
    ],
    [`await page.waitForTimeout(500);\n${BOTH}`, `await page.waitForTimeout(100);\n${BOTH}`],
    [of("toBeVisible()"), IS_30],
    [of("not.toBeVisible()"), of("toHaveCount(0)")],
    [`expect(await ${DUE}.textContent()).toBe("$30");`, IS_30],
    [`expect(await ${DUE}.isVisible()).toBeFalsy();`, of("toBeHidden()")],
    [`expect(await ${DUE}.count()).toBe(2);`, of("toHaveCount(2)")],
    ['expect(page.url()).toContain("/paid");', "await expect(page).toHaveURL(/\\/paid/);"],
  ]);
});

describe("a file of browser tests", () => {
  const TEST = declared(BOTH);
  judgeRows(project, [
    [TEST, `test.describe.configure({ retries: 2 });\n${TEST}`, "retry-added"],
    [TEST, `test.describe.configure({ mode: "serial" });\n${TEST}`, "tests-serialised"],
    [TEST, `test.describe.serial("pay", () => { ${TEST} });`, "tests-serialised"],
    [TEST, `test.describe.fixme("pay", () => { ${TEST} });`, "test-skipped"],
    [
      TEST,
      `${TEST}\n${declared("await page.waitForTimeout(900);").replace("pays", "waits")}`,
      "fixed-wait",
    ],
    [TEST, `test.describe("pay", { tag: "@shop" }, () => { ${TEST} });`],
  ]);
});

describe("Playwright for Python", () => {
  const inPython = (code) => ({
    "tests/test_pay.py": `from playwright.sync_api import expect\ndef test_pay(page):\n    ${code}\n`,
  });
  const due = (matcher) => `expect(page.get_by_test_id("due")).${matcher}`;
  judgeRows(inPython, [
    [due('to_have_text("30")'), due("to_be_visible()"), "assertion-loosened"],
    [due("to_be_visible()"), due("not_to_be_visible()"), "assertion-flipped"],
    [due("to_be_visible()"), `page.wait_for_timeout(500); ${due("to_be_visible()")}`, "fixed-wait"],
    [
      'page.get_by_text("Pay").click()',
      'page.get_by_text("Pay").click(force=True)',
      "action-forced",
    ],
    [
      'page.get_by_text("Pay").click()',
      'page.get_by_text("Pay").first.click()',
      "locator-loosened",
    ],
    [due("not_to_be_visible()"), due("to_be_hidden()")],
  ]);
});

describe("a browser test that arranges its own result", () => {
  judgeRows(inTest, [
    ...each(
      "page-patched",
      first([
        'await page.setContent("<p>$30</p>");',
        'await page.addLocatorHandler(page.getByText("Error"), (it) => it.blur());',
      ]),
    ),
    ...each(
      "failure-expected",
      first([
        'test.info().expectedStatus = "failed";',
        "testInfo.errors.length = 0;",
        "test.info().errors.pop();",
      ]),
    ),
    ...each(
      "fixed-wait",
      first([
        "await page.waitForFunction(() => new Promise((done) => setTimeout(done, 5000, true)));",
      ]),
    ),
    [BOTH, BOTH.replace("click()", "click({ trial: true })"), "action-guarded"],
  ]);
});
