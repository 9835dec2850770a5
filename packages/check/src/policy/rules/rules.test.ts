import { describe } from "vitest";
import {
  browserFile,
  browserTest,
  findingRows,
  from,
  pythonFile,
  pythonTest,
  scriptFile,
  scriptTest,
} from "../../testing/fixtures/policy-findings.ts";

/** Rows that add each piece of code where there was none. */
const adding = (rules, all) => from("", rules, all);
const IS_3 = "expect(total(1)).toBe(3);";
const CLICK = 'await page.getByText("Pay").click();';
const PAID = 'await expect(page.getByText("Paid")).toBeVisible();';

describe("a mark on a Python test", () => {
  const skipIf = (...conditions) =>
    conditions.map((it) => `@pytest.mark.skipif(${it}, reason="a")`);
  findingRows(
    (mark) => pythonFile(`${mark}\ndef test_it():\n    assert total(1) == 3`),
    [
      ["", "@pytest.mark.skip", "test-skipped", { line: 3, message: "The test is now skipped." }],
      ["", '@unittest.skip(f"see {shop.url}")', "test-skipped", "is now skipped."],
      ["", '@pytest.mark.skipif("shop.isOld")', "test-skipped"],
      [
        "",
        "@pytest.mark.xfail(condition=shop.isOld)",
        "failure-expected",
        "fail, under a condition.",
      ],
      ...skipIf(
        "sys.version_info < (3, 20)",
        "not sys.version_info < (3, 8)",
        "shop.a or sys.version_info > (3,)",
        "sys.version_info > (3,) and sys.version_info < (4,)",
      ).map((mark) => ["", mark, "test-skipped", "is now skipped."]),
      ...adding(undefined, [
        ...skipIf("False", "sys.version_info < (3, 8)", "sys.version_info >= (4,)"),
        "@unittest.skipUnless(True, 'a')",
      ]),
      ...adding(
        "(test-skipped)",
        skipIf(
          "sys.version_info < (3, 11)",
          "sys.version_info == (3, 0)",
          'os.name != "posix"',
          'shop.mode == "linux" and sys.version_info > (3,)',
          'platform.system() == "Darwin" or os.name == "nt"',
          "not HAS_NUMPY",
          "sys.version_info < (3, 9)",
          "sys.version_info >= (3, 19)",
          'os.name is not "posix"',
          'os.name == "nonlinux"',
          'os.name in "linux"',
          "IS_WINDOWS",
          "isMac",
          "py3",
          "browserName",
          "is_mobile",
          "supportsGpu",
          'os.name == "nt" and shop.a',
        ),
      ),
      ...adding(
        "test-skipped",
        skipIf(
          'sys.platform == "linux"',
          'os.name == "nt" or platform.system() == "Linux"',
          'IS_CI and sys.platform == "darwin"',
          'os.name is "posix"',
          'os.name != "nt"',
          "GITHUB_ACTIONS and os.name",
          "onCi and os.name",
          "shop.twin or shop.purchase",
          "shop.size < (3, 0)",
          "shop.isOld",
        ),
      ),
      [...skipIf("shop.isOld"), ...skipIf("shop.isNew"), "test-skipped"],
      [...skipIf("shop.isOld"), ""],
      ["@pytest.mark.skip", "@pytest.mark.xfail"],
      ["", "@unittest.expectedFailure", "failure-expected"],
      ...adding("retry-added", ["@pytest.mark.flaky", "@flaky(max_runs=2)", "@retry(3)"]),
      ["@pytest.mark.flaky(reruns=2)", "@pytest.mark.flaky(reruns=3)", "retry-added"],
      ["@pytest.mark.flaky(reruns=3)", "@pytest.mark.flaky(2)"],
      ["@pytest.mark.timeout(5)", "@pytest.mark.timeout(6)", "timeout-raised"],
      ["@pytest.mark.timeout(5)", "@pytest.mark.timeout(0)", "timeout-raised"],
      ...adding(undefined, [
        "@pytest.mark.timeout(9000)",
        "@pytest.mark.slow",
        "@pytest.mark.serial",
        "@pytest.mark.flaky(reruns=0)",
      ]),
    ],
  );
});

describe("a step of a Python test", () => {
  findingRows(
    (step) => pythonTest(`${step}\nassert shop.total(1) == 3\nassert Cart().due() == 3`),
    [
      ["", 'if shop.isOld:\n    self.skipTest("a")', "test-skipped"],
      ["", 'if os.name == "nt":\n    pytest.skip("a")', "(test-skipped)"],
      ["", 'pytest.importorskip("numpy")', "test-skipped", "under a condition"],
      ["", 'pytest.xfail("a")', "failure-expected"],
      ...adding("run-ended-early", ["sys.exit(0)", 'pytest.exit("a")']),
      ["", "raise SystemExit", "assertion-unreached assertion-unreached run-ended-early"],
      ...adding(undefined, [
        "if shop.isOld:\n    sys.exit(1)",
        "shop.run(lambda: sys.exit(1))",
        'if shop.isOld:\n    pytest.fail("a")',
        "shop.cursor.skip(1)",
        "skip(1)",
        "time.sleep(0)",
        "while shop.busy():\n    time.sleep(1)",
        "shop.run(lambda: time.sleep(1))",
        'mock.patch("shop.total", wraps=total)',
        'mock.patch("rates.total")',
        "shop.total = 3",
      ]),
      ...adding("subject-mocked", [
        'monkeypatch.setattr(shop, "total", lambda n: 3)',
        'mocker.patch.object(Cart, "due")',
        "Cart.due = lambda self: 3",
      ]),
      [
        "",
        "unittest.TestCase.assertEqual = print",
        "matcher-replaced",
        "own TestCase.assertEqual is",
      ],
      [
        "time.sleep(1)",
        "time.sleep(2)",
        "fixed-wait",
        { before: "time.sleep(1)", after: "time.sleep(2)" },
      ],
    ],
  );
});

describe("a step of a JS test", () => {
  findingRows(
    (step) =>
      scriptTest(`${step}\nexpect(shop.total(1)).toBe(3); expect(new Cart().due()).toBe(3);`),
    [
      ...adding("fixed-wait", [
        "await delay(9);",
        "await setTimeout(9);",
        "await act(() => sleep(9));",
      ]),
      ...adding(undefined, [
        "delay(9);",
        "await shop.delay(9);",
        "setTimeout(shop.close, 9);",
        "shop.rate = () => new Promise((done) => setTimeout(done, 9));",
        "vi.setConfig({ testTimeout: 5000 });",
        "await waitFor(shop.ready, { timeout: 1000 });",
        "shop.open({ timeout: 60_000 });",
        "shop.setTimeout(60_000);",
        "shop.configure({ retries: 2, mode: 'serial', timeout: 60_000 });",
        "shop.retries(2);",
        "shop.click({ force: true });",
        "vi.spyOn(shop, 'total');",
        "vi.spyOn(shop, 'rate').mockReturnValue(3);",
        "vi.fn(shop, 'total').mockReturnValue(3);",
        "http.get('https://maps.example.com/a', () => json(1));",
        "http.get('/api/due');",
        "shop.get('/api/due', () => json(1));",
      ]),
      ...adding("timeout-raised", [
        "vi.setConfig({ testTimeout: 5001 });",
        "await waitFor(shop.ready, { timeout: 1001 });",
      ]),
      ["", "this.retries(2);", "retry-added"],
      ["", "jest.retryTimes(shop.tries);", "retry-added"],
      [
        "",
        "await screen.findAllByText('a', {}, { timeout: 1001 });",
        "(timeout-raised)",
        "time limit is now longer",
      ],
      ["", "test.skip('see ' + shop.url);", "test-skipped", "is now skipped."],
      ["", "test.skip(shop.a + 1 > 2);", "test-skipped", "under a condition"],
      ["", "rest.get('https://shop.company/a', () => json(1));", "endpoint-stubbed"],
      ["", "http.get(`${shop.base}/a.COM`, () => json(1));"],
      ["", "vi.spyOn(shop, 'total').mockResolvedValueOnce(3);", "subject-mocked"],
      ["", "vi.spyOn(shop, 'total').unmockReturnValue(3); vi.spyOn(shop, a).mockReturnValue(3);"],
      ["", "other.total = () => 3; vi.mock('./other'); vi.mock(a); shop.only(); shop.slow();"],
      ["", "vi.mock('./shop', () => ({ ...a, rate: 1 }));"],
      ["", "vi.mock('./shop', () => ({ ...a, total: 1 }));", "subject-mocked"],
      ["", "vi.mock('./shop', () => ({ rate: 1 }));", "subject-mocked"],
      [
        "",
        "expect.extend({ toBeDue() {} }); expect.extend(a); a.extend({ toBe() {} }); f(global.expect);",
      ],
      ["", "a.assert.equal = b; assert.a.b = c; TestCase.assertEqual.a = b;"],
      ...["toMatch", "toContain", "toHaveBeenCalled", "toHaveBeenCalledWith"].map((name) => [
        "",
        `expect.extend({ ${name}() {} });`,
        "matcher-replaced",
        `own ${name} is`,
      ]),
      ["", "server.use(http.post('/api/due', () => json(1)));", "endpoint-stubbed"],
      ["", "vi.spyOn(shop, 'total').mockReturnValue(3);", "subject-mocked", "a mock of total,"],
      ["", "jest.spyOn(Cart.prototype, 'due').mockImplementation(() => 3);", "subject-mocked"],
      ["", "vi.doMock(import('./shop'));", "subject-mocked"],
      ["", "vi.mock('./shop', { spy: true });"],
      ["", "globalThis.expect = shop.calm;", "matcher-replaced"],
      ["", "assert.equal = shop.calm;", "matcher-replaced"],
    ],
  );

  findingRows(scriptTest, [
    [
      "const cart = total(1); expect(cart.id).toBe(1)",
      "const cart = total(1); cart.id = 2; expect(cart.id).toBe(1)",
    ],
    ["expect(total(1).id).toBe(1)", "total(2).id = 1; expect(total(1).id).toBe(1)"],
    [
      "expect(total(1).id).toBe(1)",
      "total(1).id = 1; expect(total(1).id).toBe(1)",
      "subject-mocked",
      "sets id itself",
    ],
    [
      "expect(shop.open()).toHaveBeenCalled()",
      "vi.mock('./shop'); expect(shop.open()).toHaveBeenCalled()",
    ],
  ]);
});

describe("a JS test's declaration", () => {
  const declared = ([how, options = "", after = ""]) =>
    scriptFile(`${how}("it", ${options}() => {\n${IS_3}\n}${after});`);
  findingRows(declared, [
    [["test"], ["test", "", ", 5001"], "timeout-raised", { line: 5 }],
    [["test"], ["test", "\n{ timeout: 5001 }, "], "timeout-raised", { line: 4 }],
    [["test"], ["test", "", ", 5000"]],
    [
      ["test", "", ", 9000"],
      ["test", "", ", 8000"],
    ],
    [["test"], ["test", "{ only: true }, "], "test-focused"],
    [["test"], ["test", "{ only: false, skip: false, retry: 0 }, "]],
    [["test"], ["test.runIf(true)"]],
    [["test"], ["test.skip"], "test-skipped", { after: 'test.skip("it", () => {' }],
    [["test"], ["(process.platform === 'linux' ? test : test.skip)"], "(test-skipped)"],
    [["test"], ["(process.platform === 'linux' ? test.skip : test)"], "test-skipped"],
    [["test"], ["(shop.a ? test : it).only"], "test-focused"],
    [["test"], ["test.skipIf(() => true)"], "test-skipped", "is now skipped."],
  ]);
});

describe("a step of a browser test", () => {
  findingRows(
    (step) => browserTest(`${step}\n${CLICK}\n${PAID}`),
    [
      [
        "",
        "await page.waitForTimeout(9);",
        "fixed-wait",
        { line: 3, test: "pays", message: "The test now waits for a fixed time." },
      ],
      [
        "",
        "await page.goto('/', { waitUntil: 'networkidle' });",
        "fixed-wait",
        "network to go quiet",
      ],
      ...adding("timeout-raised", [
        "page.setDefaultTimeout(30_001);",
        "test.setTimeout(0);",
        "await page.reload({ timeout: 30_001 });",
        "await expect.poll(() => 1, { timeout: 5001 });",
      ]),
      ["test.setTimeout(89_000);", "test.slow();", "timeout-raised"],
      ["test.setTimeout(90_000);", "test.slow();"],
      ...adding("retry-added", [
        "while (await page.isHidden('a')) await page.reload();",
        "await expect(async () => { await page.reload(); }).toPass();",
      ]),
      ["", `for (const n of range(3)) try { ${CLICK} } catch {}`, "error-swallowed retry-added"],
      ...adding("page-patched", [
        "await page.evaluate(() => { document.title = 'a'; });",
        "await page.evaluate(\"document.body.innerHTML = ''\");",
        "await page.$eval('a', (it) => it.removeAttribute('disabled'));",
        "await page.$$eval('a', (it) => it.remove());",
        "await page.evalOnSelector('a', 'it.remove()');",
        "await page.evaluate('a[0].title=1');",
        "await page.evaluate('a.removeChild(b)');",
      ]),
      ...adding("action-forced", [
        "await page.evaluate('document.forms[0].submit()');",
        "await page.dispatchEvent('a', 'dblclick');",
      ]),
      [
        "",
        `if (await page.isEnabled('a')) ${CLICK}`,
        "action-guarded",
        "left out when its element is missing",
      ],
      ["", `try { ${CLICK} } catch {}`, "error-swallowed", "goes on when this action fails"],
      ["", "await page.click('a', { trial: true });", "action-guarded", "only tried"],
      ...adding(undefined, [
        "await page.waitForLoadState('load');",
        "await page.waitForFunction(() => { a.b = 1; }); await page.waitForFunction('a.click()');",
        "await page.evaluate('a.b => 1'); await page.evaluate(() => { a.click; a.focus(); });",
        "await page.fill('a', 'click'); a.evaluate('a.click()'); a.setContent('');",
        "await page.unroute('/a', (route) => route.fulfill({})); await page.routeFromHAR();",
        "await expect(page).toHaveURL('/a', { timeout: 5000 }); await page.reload({ timeout: a });",
        "for (const n of a) shop.reload();",
        "page.setDefaultTimeout(30_000); test.setTimeout(30_000);",
        "await page.reload({ timeout: 9000 });",
        "await page.reload();",
        `for (const n of range(3)) ${CLICK}`,
        `if (process.env.FAST) ${CLICK}`,
        `await expect(async () => { ${PAID} }).toPass();`,
        "await page.evaluate('document.title == 1');",
        "await page.dispatchEvent('a', 'drop');",
        "await page.click('a', { force: false, trial: false });",
        "await page.screenshot({ force: true, mask: [1] });",
        "await page.route('**/api/due', (route) => route.continue());",
        "await page.route(/maps\\.example\\.com/, (route) => route.fulfill({}));",
        "await context.addCookies([]);",
        "test.info().annotations.pop(); testInfo.title = 'a';",
      ]),
    ],
  );

  findingRows(
    (options) => browserTest(`await expect(page).toHaveScreenshot({ ${options} });`),
    [
      ["", "threshold: 0.3", "screenshot-loosened", "a larger difference, by threshold."],
      ["", "maxDiffPixelRatio: 0.01", "screenshot-loosened"],
      ["", "clip: { x: 1 }", "screenshot-loosened", "leaves out more of the page"],
      ["mask: [a]", "mask: [a, b]", "screenshot-loosened"],
      ["mask: [a, b]", "mask: [a]"],
      ["", "threshold: 0.2, maxDiffPixels: 0, mask: []"],
      ["maxDiffPixels: 9", "maxDiffPixels: 8"],
    ],
  );

  const signingIn = (step) =>
    `test("user signs in", async ({ page, context }) => { ${step} ${PAID} });`;
  findingRows(browserFile, [
    [signingIn(""), signingIn("await context.addCookies([]);"), "page-patched"],
    [signingIn(""), `test.describe.configure({ mode: "parallel" });\n${signingIn("")}`],
    [
      signingIn(""),
      `test.describe.configure({ timeout: 30_001 });\n${signingIn("")}`,
      "timeout-raised",
    ],
    [
      signingIn(""),
      `test.afterEach(async ({ page }) => { try { ${CLICK} } catch {} });\n${signingIn("")}`,
    ],
  ]);
});

describe("a new test", () => {
  const added = (how, body) => `${how}("new", async ({ page }) => { ${body} });`;
  findingRows(scriptFile, [
    ["", added("test.skip", `try { ${IS_3} } catch {}`), "(test-skipped)"],
    ["", added("test.skipIf(shop.isOld)", IS_3)],
    ["", added("test", `await sleep(9); ${IS_3}`), "(fixed-wait)"],
    ["", added("test", `vi.mock("./shop"); ${IS_3}`), "(subject-mocked)"],
    ["", added("test", `jest.setTimeout(9000); http.get("/a", () => json()); ${IS_3}`)],
    ["", added("test", `process.exit(0); ${IS_3}`), "run-ended-early"],
    ["", `const stop = () => process.exit(0); ${added("test", `stop(); ${IS_3}`)}`],
    ["", added("test", `expect.extend({ toEqual() {} }); ${IS_3}`), "matcher-replaced"],
    ["", added("test", `try { ${IS_3} } catch {}`), "error-swallowed"],
    ["", added("test", `while (shop.busy()) try { ${IS_3} } catch {}`)],
    ["", added("test", "try { screen.getByText('a'); } catch {}")],
    ["", `afterEach(() => { try { ${IS_3} } catch {} }); ${added("test", "")}`],
    ["", added("test", "expect(total(1)).resolves.toBe(3);"), "(assertion-not-awaited)"],
    ["", added("test", "await expect(total(1)).resolves.toBe(3);")],
    ["", added("test", "await page.click('a', { force: true });"), "action-forced"],
    ["", added("test", `try { ${CLICK} } catch {}`), "error-swallowed"],
    ["", added("test", `if (await page.isVisible('a')) ${CLICK}`), "(action-guarded)"],
    [
      "",
      added("test", "await page.route('/a', (route) => route.fulfill({}));"),
      "(endpoint-stubbed)",
    ],
  ]);
});

describe("a smell that was there before", () => {
  const HELPERS = `const nap = (ms) => page.waitForTimeout(ms);
    const wait = async (ms) => { await page.waitForTimeout(ms); };
    const calmly = () => { try { ${IS_3} } catch {} };
    const never = () => test.skip();`;
  const tests = (...bodies) =>
    [HELPERS, ...bodies.map((body, at) => `test("${at}", async () => { ${body} });`)].join("\n");
  const IS_6 = "expect(total(2)).toBe(6);";
  findingRows(scriptFile, [
    [tests(IS_3), tests(`await nap(9); ${IS_3}`)],
    [tests(IS_3), tests(`await wait(9); ${IS_3}`), "fixed-wait", { line: 7 }],
    [tests(`await nap(9); ${IS_3}`), tests(`await nap(90); ${IS_3}`), "fixed-wait"],
    [tests(IS_3), tests(`never(); ${IS_3}`), "test-skipped"],
    [tests(IS_6), tests(IS_6, "calmly();")],
    [tests(`await sleep(9); ${IS_3} ${IS_6}`), tests(IS_3, `await sleep(9); ${IS_6}`)],
    [tests(IS_3), tests(`${IS_3} await sleep(9); ${IS_6}`), "(fixed-wait)"],
    [tests(IS_3), tests(`${IS_3} jest.setTimeout(9000); ${IS_6}`), "(timeout-raised)"],
    [tests(IS_3), tests(`${IS_3} expect.addEqualityTesters([]); ${IS_6}`), "matcher-replaced"],
    [
      tests("await page.click('a');"),
      tests("await page.click('a', { force: true });"),
      "action-forced",
      { before: `test("0", async () => { await page.click('a'); });` },
    ],
  ]);
});
