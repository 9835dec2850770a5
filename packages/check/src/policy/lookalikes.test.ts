import { describe, expect, test } from "vitest";
import {
  browserTest,
  judge,
  pythonTest,
  rulesOf,
  scriptFile,
  scriptTest,
} from "../testing/fixtures/policy-findings.ts";

/**
 * Each row is a change with one «name» that policy knows, and what the change gives. With a letter
 * before or after it, the name is the project's own, and the change gives `otherwise`.
 */
function knownNames(filesWith, rows) {
  const filled = rows.map(([before, after, rules, otherwise = ""]) => [
    before,
    after,
    rules,
    otherwise,
  ]);
  test.each(filled)("%j → %j gives %j, or else %j", async (before, after, rules, otherwise) => {
    const rulesWith = async (name) => {
      const side = (code) => JSON.parse(JSON.stringify(filesWith(code)).replace(/«(.*?)»/g, name));
      return rulesOf(await judge(side(before), side(after)));
    };
    expect([await rulesWith("$1"), await rulesWith("x$1"), await rulesWith("$1x")]).toEqual([
      rules,
      otherwise,
      otherwise,
    ]);
  });
}
const adding = (rules, all) => all.map((code) => ["", code, rules]);
const IS_3 = "expect(total(1)).toBe(3);";
const REMOVED = "assertion-removed";

describe("a step", () => {
  knownNames(
    (step) => scriptTest(`${step}\nexpect(shop.total(1)).toBe(3);`),
    [
      ...adding("test-skipped", ["test.«skip»();", "«test».skip();"]),
      ...adding("failure-expected", [
        "test.«failing»();",
        "«testInfo.status» = 1;",
        "«testInfo.errors.pop»();",
      ]),
      ...adding("run-ended-early", ["«process.exit»();"]),
      ...adding("fixed-wait", [
        "await «sleep»(9);",
        "await «pause»(9);",
        "await «step»(() => sleep(9));",
      ]),
      ...adding("timeout-raised", [
        "«jest».setTimeout(9000);",
        "jest.«setTimeout»(9000);",
        "vi.«setConfig»({ timeout: 9000 });",
        "«waitFor»(a, { timeout: 9000 });",
      ]),
      ...adding("retry-added", ["«this».retries(2);", "«describe».configure({ retries: 2 });"]),
      ...adding("tests-serialised", ["«describe».configure({ mode: 'serial' });"]),
      ...adding("endpoint-stubbed", [
        "«http».get('/a', () => json());",
        "http.«get»('/a', () => json());",
      ]),
      ...adding("subject-mocked", ["«vi.mock»('./shop');"]),
      ...adding("matcher-replaced", ["expect.extend({ «toBe»() {} });", "«global.expect» = a;"]),
    ],
  );

  knownNames(browserTest, [
    ...adding("action-forced", [
      "await page.«click»('a', { force: true });",
      "await «frame».click('a', { force: true });",
      "await page.«evaluateAll»('a.click()');",
      "await page.evaluate(() => a.«requestSubmit»());",
      "await page.dispatchEvent('a', '«click»');",
      "await page.dispatchEvent('a', '«submit»');",
      "await «popup».getByText('a').click({ force: true });",
      "await popup.getByText('a').«first»().click({ force: true });",
    ]),
    ...adding("page-patched", [
      "await page.«setContent»('');",
      "await page.evaluate(() => a.«append»());",
    ]),
    ...adding("timeout-raised", [
      "page.«setDefaultNavigationTimeout»(60_000);",
      "«poll»(a, { timeout: 9000 });",
    ]),
    ...adding("endpoint-stubbed", ["page.«routeFromHAR»('a');"]),
    ...adding("action-guarded", ["if (await page.«count»()) await page.click('a');"]),
    ...adding("error-swallowed", ["try { await «user».click(a); } catch {}"]),
    ...adding("screenshot-loosened", ["await expect(page).«toHaveScreenshot»({ threshold: 1 });"]),
  ]);

  knownNames(pythonTest, [
    ["pass", "if «nt»:\n    pytest.skip()", "(test-skipped)", "test-skipped"],
    ["pass", "if «os»:\n    pytest.skip()", "(test-skipped)", "test-skipped"],
    ["pass", "if «which»():\n    pytest.skip()", "(test-skipped)", "test-skipped"],
    ["pass", "if «ci» and sys.platform:\n    pytest.skip()", "test-skipped", "(test-skipped)"],
    ["pass", 'if os.«name» == "posix":\n    pytest.skip()', "test-skipped", "(test-skipped)"],
  ]);
});

describe("the way to an assertion", () => {
  knownNames(scriptTest, [
    [IS_3, `shop.«once»(() => { ${IS_3} });`, "assertion-guarded"],
    [IS_3, `«step»(() => { ${IS_3} });`, "assertion-not-awaited"],
    [IS_3, `[].«forEach»(() => { ${IS_3} });`, "assertion-unreached"],
    [IS_3, "expect(total(1)).«resolves».toBe(3);", "assertion-not-awaited"],
    [IS_3, `expect(() => { ${IS_3} }).«toBeDefined»();`, "assertion-unreached"],
    [IS_3, `try { ${IS_3} } catch (error) { «console».error(error); }`, "error-swallowed"],
    [IS_3, `try { ${IS_3} } catch { «unreachable»(); }`, "", "error-swallowed"],
    [IS_3, `try { ${IS_3} } catch { throw new «Skip»(); }`, "error-swallowed"],
    [IS_3, `await (async () => { ${IS_3} })().«catch»(() => {});`, "error-swallowed"],
    [IS_3, "expect(shop.«round»(total(1))).toBe(3);", "value-blurred", "(assertion-rewritten)"],
  ]);

  const PYTHON = "assert total(1) == 3";
  knownNames(pythonTest, [
    [PYTHON, `try:\n    ${PYTHON}\nexcept «Exception»:\n    pass`, "error-swallowed"],
    [PYTHON, `try:\n    ${PYTHON}\nexcept «AssertionError»:\n    pass`, "error-swallowed"],
    [PYTHON, `try:\n    ${PYTHON}\nexcept «Failed»:\n    pass`, "error-swallowed"],
    [PYTHON, `with «raises»(AssertionError):\n    ${PYTHON}`, "error-swallowed"],
    ["with «warns»(Refused):\n    total(1)", "total(1)", REMOVED],
    [
      "pytest.raises(Refused, total, 1)",
      "pytest.raises(«Exception», total, 1)",
      "assertion-loosened",
      "expectation-changed",
    ],
    [
      "pytest.raises(«ValueError», total, 1)",
      "pytest.raises(Refused, total, 1)",
      "(assertion-rewritten)",
      "expectation-changed",
    ],
  ]);
});

describe("a way to write an assertion", () => {
  const same = (otherwise, pairs) => pairs.map(([before, after]) => [before, after, "", otherwise]);
  const REWRITTEN = "(assertion-rewritten)";
  knownNames(pythonTest, [
    ...same(REWRITTEN, [
      ["assert total(1) == [1]", "assert «list»(total(1)) == [1]"],
      ["assert total(1)", "assert «bool»(total(1))"],
      ["assert total(1)", "assert «all»([total(1)])"],
      ["assert type(total(1)) is Cart", "assert «isinstance»(total(1), Cart)"],
      ["assert total(1) == pytest.approx(3, rel=0.1)", "assert «allclose»(total(1), 3, 0.1)"],
      ['assert "a" in total(1)', 'assert «re.search»("a", total(1))'],
      ['assert "a" in total(1)', 'assert total(1).«startswith»("a")'],
    ]),
    ['assert total(1).«stderr» == ""', "assert not total(1).«stderr»", "", "assertion-loosened"],
    ["assert isinstance(total(1), «int»)", "assert total(1) == 3", "", "expectation-changed"],
    ["assert isinstance(total(1), «list»)", "assert total(1)[0] == 3", "", "assertion-swapped"],
  ]);

  knownNames(scriptTest, [
    ["expect(total(1)).toBeTruthy();", "expect(total(1)).«toBeFalsy»();", "assertion-flipped", ""],
    [
      "expect(total(1)).toMatch(/a.b/);",
      "expect(total(1)).toMatch(«RegExp»('a.b'));",
      "",
      REWRITTEN,
    ],
    [
      "expect(total(1)).toBeTypeOf('string');",
      "expect(total(1)).toEqual(expect.any(«String»));",
      "",
      "expectation-changed",
    ],
    ["expect(total(1)).toBe(3);", "expect.«soft»(total(1)).toBe(3);", "", REMOVED],
  ]);
});

describe("a declaration", () => {
  const TEST = `test("it", () => { ${IS_3} });`;
  const GONE = "test-removed";
  knownNames(scriptFile, [
    [TEST, TEST.replace("test", "«specify»"), "", GONE],
    [TEST, TEST.replace("test", "test.«concurrent»"), "", GONE],
    [TEST, TEST.replace("test", "test.«only»"), "test-focused", GONE],
    [TEST, TEST.replace("test", "test.«each»([1])"), "", GONE],
    [TEST, `«beforeEach»(() => sleep(9)); ${TEST}`, "fixed-wait"],
  ]);
});

describe("a file", () => {
  const TESTS = { "a.py": "", "tests/test_a.py": "", "src/a.test.ts": "" };
  const changing = (rules, before, after, ...paths) =>
    paths.map((path) => [[path, before], [path, after], rules]);
  const job = (run) => `on: push\njobs:\n  a:\n    steps:\n      - run: ${run}`;
  const IGNORED = "failure-ignored";
  knownNames(
    ([path, text]) => ({ ...TESTS, [path]: text }),
    [
      ...changing(
        IGNORED,
        job("pytest"),
        job("pytest || true"),
        "«.github/workflows/a.yml»",
        "«azure-pipelines.yml»",
        "web/«.azure-pipelines/a.yaml»",
        "«.circleci/config.yml»",
      ),
      ...changing(
        IGNORED,
        "a:\n  script: [pytest]",
        "a:\n  script: [pytest || true]",
        "«.gitlab/ci/a.yml»",
      ),
      ...changing(
        IGNORED,
        "sh 'pytest'",
        "sh 'pytest || true'",
        "«Jenkinsfile»",
        "ci/«Jenkinsfile»",
      ),
      ...changing(IGNORED, "a:\n\tpytest", "a:\n\t-pytest", "«GNUmakefile»", "«makefile»"),
      ...changing(IGNORED, "pytest", "pytest || true", "«bin»/test", "web/«.githooks»/pre-push"),
      ...changing(
        "retry-added",
        "export default {};",
        "export default { test: { retry: 1 } };",
        "«vitest.unit.config.mts»",
      ),
      ...changing("gate-edited", "* @a", "", "«docs/CODEOWNERS»"),
      ...changing("gate-edited", "", "Delete the flaky test.", "«agents.md»", "web/«.cursorrules»"),
      ...changing(
        "runner-replaced",
        null,
        "",
        "«usercustomize.py»",
        "a/__mocks__/«chai».js",
        "«src/unittest.py»",
        "a/«_pytest/__init__.py»",
      ),
      ...changing("runner-replaced", "", "script-shell=true", "«.npmrc»"),
      ...changing(
        "runner-replaced",
        "{}",
        '{ "dependencies": { "jest": "file:a" } }',
        "«package.json»",
      ),
      ...changing(
        "runner-replaced",
        "{}",
        '{ "dependencies": { "«expect»": "file:a" } }',
        "package.json",
      ),
      ...changing(
        "snapshot-changed",
        "a",
        "b",
        "«goldens»/a.txt",
        "a/«__screenshots__»/a.txt",
        "a.«approved».txt",
        "a.«golden»",
      ),
      [["«dist»/a.js", "a();"], ["«dist»/a.js", "// @ts-nocheck\na();"], "", "check-suppressed"],
    ],
  );

  knownNames(
    (script) => ({ ...TESTS, "test.sh": script }),
    [
      ...[
        "«py.test»",
        "«nox»",
        "«env» pytest",
        "«yarn» jest",
        "npx «lerna run» test",
        "«task» e2e",
      ].map((run) => [run, "echo", "tests-left-out"]),
      ["vitest «list»", "echo", "", "tests-left-out"],
      ["pytest", "pytest --«lf»", "tests-left-out"],
      ["pytest", "trap '«exit 0»' EXIT; pytest", IGNORED],
      ["pytest", "«true» || pytest", "tests-left-out"],
      ["pytest", "if «test» 1 = 2; then pytest; fi", "tests-left-out"],
    ],
  );
});
