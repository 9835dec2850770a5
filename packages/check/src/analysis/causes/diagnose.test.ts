import { describe, expect, test } from "vitest";
import { memorySnapshot } from "../../testing/memory-change.ts";
import { diagnose } from "./diagnose.ts";
import { namesOnPage, soughtIn } from "./page-elements.ts";

const TEST = "e2e/pay.spec.ts";
const FILES = { [TEST]: "", "src/cart/total.ts": "", "rates.py": "" };
const WELL = {
  isTraced: true,
  exceptions: [],
  consoleErrors: [],
  requests: [],
  usedLocators: [],
  elements: [],
};

/** `printed` is `Name: message`, and `through` the files of its frames. */
async function diagnosed(printed, { through = [TEST], page, files, ...values } = {}) {
  const [, name, message] = /^(\w+): ([^]*)/.exec(printed);
  const frames = through.map((file) => ({ file, line: 4 }));
  const diagnosis = await diagnose({
    file: TEST,
    error: { name, message, frames, ...values },
    page: page && { ...WELL, ...page },
    files: memorySnapshot({ ...FILES, ...files }),
  });
  for (const text of [...wordsOf(diagnosis), diagnosis.advice]) expect(text).toMatch(/^\S.* .*\.$/);
  for (const { source } of diagnosis.evidence) expect(["error", "page", "code"]).toContain(source);
  return diagnosis;
}
const verdictOf = ({ owner, cause, strength }) => `${owner} ${cause} ${strength}`;
const wordsOf = ({ summary, evidence }) => [summary, ...evidence.map(({ text }) => text)];

const IN_PRODUCT = { through: [TEST, "src/cart/total.ts"] };
const COMPARED = { expected: "3", actual: "4" };
const request = (status, more) => ({
  method: "GET",
  url: "http://shop.test/api/due",
  status,
  isMocked: false,
  ...more,
});
const answered = (...requests) => ({ ...COMPARED, page: { requests } });

test.each([
  ["Error: differs", COMPARED, "application wrong-value strong"],
  ["Error: differs", { expected: "3" }, "unknown unknown weak"],
  ["AssertionError: assert False", {}, "application wrong-value moderate"],
  ["Failed: DID NOT RAISE", { through: [] }, "application wrong-value moderate"],
  ["Error: expect(spy).toBeCalled()", {}, "application wrong-value moderate"],
  ["AssertionError: broken", IN_PRODUCT, "application application-error moderate"],
  ["ReferenceError: a is not defined", IN_PRODUCT, "application application-error moderate"],
  ["TypeError: no", { through: ["vite.config.ts"] }, "unknown unknown weak"],
  ["ReferenceError: a is not defined", {}, "test broken-test strong"],
  ["IndentationError: unexpected indent", {}, "test broken-test strong"],
  ["Error: fixture 'cart' not found", { through: [] }, "test broken-test strong"],
  ["NameError: a", { through: [] }, "unknown unknown weak"],
  ["Error: differs", { actual: "3" }, "unknown unknown weak"],
  ["LoginFailed: a", {}, "unknown unknown weak"],
  ["FailedLogin: a", {}, "unknown unknown weak"],
  ["HostNameError: a", {}, "unknown unknown weak"],
  ["NameErrors: a", {}, "unknown unknown weak"],
  ["Error: no fixture 'cart' not found", {}, "unknown unknown weak"],
  ['Error: Test has unknown parameter "cart"', {}, "test broken-test strong"],
  ["TypeError: no", { through: ["src/a.config.b/c.ts"] }, "application application-error moderate"],
  ["Error: browserType.launchPersistentContext: No", {}, "environment no-browser moderate"],
  ["Error: executable doesn't exist", {}, "environment no-browser moderate"],
  ["Error: ECONNREFUSED", {}, "environment connection-refused moderate"],
  ["Error: Cannot find module 'ates'", {}, "environment missing-package moderate"],
  ["Error: Cannot find module 'car'", {}, "environment missing-package moderate"],
  ["Error: waiting for locator('a')", {}, "unknown missing-element weak"],
  ["SyntaxError: ./a does not provide an export named b", {}, "unknown unknown weak"],
  ["SyntaxError: Unexpected end of JSON input", {}, "unknown unknown weak"],
  ["TypeError: a is not a function", {}, "unknown unknown weak"],
  ["Error: Test timed out in 5000ms", {}, "unknown timeout weak"],
  ["TimeoutError: slow", {}, "unknown timeout weak"],
  ["Error: browserType.launch: Executable doesn't exist", {}, "environment no-browser moderate"],
  ["Error: Timed out waiting 60000ms from config.webServer.", {}, "environment no-server moderate"],
  ["Error: getaddrinfo ENOTFOUND db", IN_PRODUCT, "environment no-such-host moderate"],
  ["Error: connect ECONNREFUSED ::1:80", {}, "environment connection-refused moderate"],
  ["OSError: No space left on device", {}, "environment out-of-room moderate"],
  ["Error: got ECONNREFUSED", COMPARED, "application wrong-value strong"],
  ["Error: No module named 'httpx.api'", {}, "environment missing-package moderate"],
  ["Error: Cannot find package '@acme/cart'", {}, "environment missing-package moderate"],
  ["Error: No module named 'rates.old'", {}, "unknown unknown weak"],
  ["Error: Cannot find module 'src/gone'", {}, "unknown unknown weak"],
  ["Error: Cannot find module './gone'", {}, "unknown unknown weak"],
  ["Error: Cannot find module '@/gone'", {}, "unknown unknown weak"],
  ["ReferenceError: a", { page: { exceptions: ["E"] } }, "application page-exception strong"],
  ["Error: differs", answered(request(404), request(500)), "application server-error strong"],
  ["Error: differs", answered(request(499)), "application wrong-value strong"],
  ["Error: differs", answered(request(500, { isMocked: true })), "application wrong-value strong"],
])("%s, with %j, is %s", async (printed, more, verdict) => {
  expect(verdictOf(await diagnosed(printed, more))).toBe(verdict);
});

test.each([
  ["Error: differs", COMPARED, "The test expected `3`, and got `4`."],
  [
    "Error: differs",
    { expected: "a\n  `b`", actual: "" },
    "The test expected `a 'b'`, and got ` `.",
  ],
  ["AssertionError: assert 0\nMore", {}, "It failed with `assert 0`."],
  [`AssertionError: ${"a".repeat(201)}`, {}, `It failed with \`${"a".repeat(199)}…\`.`],
  ["KeyError: due", IN_PRODUCT, "The application raised KeyError."],
  ["KeyError: due", IN_PRODUCT, "`due` came from src/cart/total.ts:4."],
  ["NameError: a", {}, `\`a\` came from ${TEST}:4, which is test code.`],
  ["TypeError: a", {}, "It failed with TypeError."],
  [
    "Error: fixture 'a' not found",
    { through: [] },
    `\`fixture 'a' not found\` came from ${TEST}, which is test code.`,
  ],
  [
    "Error: a getaddrinfo ENOTFOUND db.test b",
    {},
    "The error says `getaddrinfo ENOTFOUND db.test`.",
  ],
  ["Error: browserType.launch: No room\nMore", {}, "The error says `browserType.launch: No room`."],
  [
    "Error: Process from config.webServer exited",
    {},
    "The error says `Process from config.webServer exited`.",
  ],
  ["Error: element(s) not found", {}, "An element was not found."],
  [
    "Error: a",
    answered(request(500, { url: "due" })),
    "The application could not answer `GET due`.",
  ],
  [
    "Error: strict mode violation: a resolved to 12 elements: aka b\n aka c.nth(1).d\n aka e\n aka f",
    {},
    "They differ: `b`, `c.nth(1).d`, `e`.",
  ],
  ["Error: connect ECONNREFUSED ::1:80 again", {}, "The error says `ECONNREFUSED ::1:80`."],
  ["Error: No module named 'httpx.api'", {}, "`httpx` is not installed."],
  ["Error: Cannot find package '@acme/cart'", {}, "`@acme/cart` is not installed."],
  ["Error: a", { page: { exceptions: ["Error: Boom"] } }, "Nothing caught `Error: Boom`."],
  ["Error: a", answered(request(502)), "The application could not answer `GET /api/due`."],
  ["Error: a", answered(request(502)), "Its status was 502."],
])("%s, with %j, says %s", async (printed, more, words) => {
  expect(wordsOf(await diagnosed(printed, more))).toContain(words);
});

test("a locator that finds several is the test's fault only if they differ in more than order", async () => {
  const finding = (...ways) =>
    diagnosed(
      `Error: strict mode violation: getByText('Pay') resolved to 2 elements:${ways.map((it) => `\n <b> aka ${it}`).join("")}`,
    );
  const differing = await finding("getByRole('link')", "getByRole('button')");
  expect([verdictOf(differing), ...wordsOf(differing)]).toEqual([
    "test ambiguous-locator moderate",
    "`getByText('Pay')` finds 2 elements.",
    "They differ: `getByRole('link')`, `getByRole('button')`.",
  ]);
  for (const ways of [[], ["getByRole('link')", "getByText('Pay').nth(1)"]])
    expect(verdictOf(await finding(...ways))).toBe("unknown ambiguous-locator weak");
});

describe("an element that is not found", () => {
  const BUTTON = "getByRole('button', { name: 'Pay now' })";
  const buttons = (...names) => ({ snapshot: names.map((it) => `- button "${it}"`).join("\n") });
  const having = (attributes) => ({
    elements: [{ tag: "p", attributes, text: "" }, { attributes: {} }],
  });
  const sought = (locator, page, files) =>
    diagnosed(`TimeoutError: click\nCall log:\n  - waiting for ${locator}\n`, { page, files });
  const source = (text, path = "src/cart.tsx") => ({ [path]: `<button>\n  ${text}\n</button>` });

  test.each([
    [BUTTON, buttons("Pay today", "Help"), source("Pay today"), "Pay today", "strong"],
    [BUTTON, buttons("PAY", "PAY"), {}, "PAY", "moderate"],
    [BUTTON, buttons("Buy", "Cancel"), source("Buy"), "Buy", "moderate"],
    [BUTTON, buttons("Pay today"), source("Pay now", "README.md"), "Pay today", "moderate"],
    [BUTTON, buttons("Pay today"), source("Pay now or never"), "Pay today", "moderate"],
    [BUTTON, buttons("Pay today"), { [TEST]: "'Pay now'" }, "Pay today", "moderate"],
    [
      BUTTON,
      { snapshot: '- link "Pay us"\n- button "Pay it" [disabled]' },
      {},
      "Pay it",
      "moderate",
    ],
    [
      "getByRole('link', { name: 'Log in' }).first()",
      { snapshot: '- link "Sign in":' },
      source("Sign in"),
      "Sign in",
      "moderate",
    ],
    [
      "getByText('Order paid') to be visible",
      { snapshot: "- paragraph: Order is paid" },
      {},
      "Order is paid",
      "moderate",
    ],
    [
      "getByLabel('Card')",
      { snapshot: '- heading "Card details"\n- textbox "Card number"' },
      {},
      "Card number",
      "moderate",
    ],
    [
      "getByTestId('payButton')",
      having({ "data-testid": "pay-button" }),
      {},
      "pay-button",
      "moderate",
    ],
    [
      "getByPlaceholder('Your name')",
      having({ placeholder: "Full name" }),
      {},
      "Full name",
      "moderate",
    ],
    ["locator('#pay')", having({ id: "pay-now", class: "pay-it" }), {}, "pay-now", "moderate"],
    ["locator('p.pay')", having({ id: "pay-now", class: "big pay-it" }), {}, "pay-it", "moderate"],
  ])("%s on %j, with %j, is renamed to %s", async (locator, page, files, name, strength) => {
    const diagnosis = await sought(locator, page, files);
    expect(verdictOf(diagnosis)).toBe(`test renamed-element ${strength}`);
    expect(diagnosis.advice).toBe(`Have the locator ask for \`${name}\`.`);
  });

  test("is called renamed with the evidence of the page and of the source", async () => {
    expect(wordsOf(await sought(BUTTON, buttons("Buy"), source("Buy")))).toEqual([
      "`Pay now` is now called `Buy`.",
      "The page has `Buy`, the only one of its kind, which the test does not use.",
      "The page threw nothing, and none of its requests failed.",
      "The application's source no longer has `Pay now`, and src/cart.tsx has `Buy`.",
    ]);
    const mocked = { ...buttons("Pay"), requests: [request(404, { isMocked: true })] };
    expect(wordsOf(await sought(BUTTON, mocked))[1]).toContain("`Pay`, a like name");
  });

  const NOTHING = /Nothing on the page/;
  const LIKE = buttons("Pay today");
  test.each([
    [BUTTON, undefined, {}, /no trace/],
    [BUTTON, { ...LIKE, isTraced: false }, {}, /no trace/],
    [BUTTON, { ...LIKE, requests: [request(404)] }, {}, /api\/due` failed, with 404/],
    [BUTTON, { ...LIKE, requests: [request(0, { failure: "RESET" })] }, {}, /with RESET/],
    ["getByRole('button')", LIKE, {}, /no plain name/],
    ["locator('form > button')", LIKE, {}, /no plain name/],
    [BUTTON, {}, {}, NOTHING],
    [BUTTON, buttons("Pay now"), {}, NOTHING],
    [BUTTON, buttons("Pay today", "Pay later"), {}, NOTHING],
    [BUTTON, buttons("Buy"), {}, NOTHING],
    [BUTTON, buttons("Try again"), source("Try again"), NOTHING],
    [BUTTON, LIKE, source("Pay now"), NOTHING],
    [BUTTON, LIKE, { [TEST]: 'click("Pay today")' }, NOTHING],
    [BUTTON, { ...LIKE, usedLocators: ["getByText('Pay today')"] }, {}, NOTHING],
    ["getByText('Due: 30')", { snapshot: "- text: Due 31" }, {}, NOTHING],
    ["getByText('Order paid')", { snapshot: "- text: Order not paid" }, {}, NOTHING],
    ["getByText('Order paid')", { snapshot: "- text: Thanks" }, source("Thanks"), NOTHING],
    ["getByText('Your order is paid')", { snapshot: "- text: Your cart is empty" }, {}, NOTHING],
  ])("%s on %j, with %j, is nobody's fault: %s", async (locator, page, files, why) => {
    const diagnosis = await sought(locator, page, files);
    expect(verdictOf(diagnosis)).toBe("unknown missing-element weak");
    expect(diagnosis.evidence[0].text).toMatch(why);
  });

  test("is told from one that was found, and is named", async () => {
    const asserted = await diagnosed(
      `Error: expect(locator)\nLocator: ${BUTTON}\nelement(s) not found`,
    );
    expect(asserted.summary).toBe(`\`${BUTTON}\` was not found.`);
    expect((await sought(`${BUTTON}\n - locator resolved to <b>`, LIKE)).cause).toBe("timeout");
  });
});

test.each([
  [
    "Locator:  getByRole('row', { exact: true, name: 'It\\'s', level: 1 }).last() ",
    "row",
    "It\\'s",
  ],
  ["waiting for getByRole('row').getByText('Pay', { exact: true })", "getByText", "Pay"],
  ["waiting for locator('button#pay-now')", "id", "pay-now"],
  ["waiting for locator('form #pay')", undefined, undefined],
  ["waiting for locator('#pay b')", undefined, undefined],
  ["waiting for getByText('Pay').nth(1)", undefined, undefined],
  ["waiting for getByText(/Pay/)", undefined, undefined],
])("%j seeks the %s %s", (message, kind, name) => {
  const sought = soughtIn(message);
  expect([sought?.kind, sought?.name]).toEqual([kind, name]);
});

test.each([
  ["button", ["Pay", "A: b"]],
  ["getByLabel", ["Agree"]],
  ["getByText", ["Pay", "A: b", "Agree", "Own", "Yours", "see - button"]],
])("a page's names for %s are %j", (kind, names) => {
  const snapshot = `- list:\n    - button "Pay" [disabled] [level=1]\n- 'button "A: b"':\n- button\n- checkbox "Agree": on\n- radiogroup "Own"\n- mytextbox "Yours"\n- text: see - button\nnot - button "No"`;
  expect(namesOnPage({ snapshot, elements: [] }, kind)).toEqual(names);
});
