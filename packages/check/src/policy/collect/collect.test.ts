import { describe, expect, test } from "vitest";
import {
  alike,
  findingRows,
  from,
  judge,
  pythonFile,
  scriptFile,
} from "../../testing/fixtures/policy-findings.ts";

/** The tests of a new file, as the gates that run them are told of them. */
async function titlesIn(files, settings = {}) {
  const { touched } = await judge(settings, files);
  return touched.map(({ after }) => after.titles.join(" > "));
}

describe("the tests of a JS file", () => {
  test.each([
    [
      'describe("a", () => { context("b", () => { specify("c", () => {}); }); it("d", shop.check); });',
      ["a > b > c", "a > d"],
    ],
    [
      'suite(Cart, () => { test.sequential("a" + shop.name + `${1}`, () => {}); });',
      ["Cart > aname1"],
    ],
    ["test(`a ${total(1)}`, () => {}); test(7, () => {});", ["a %s", "7"]],
    ['describe.each([1, 2])("a %i", () => { test.for(shop.all)("b", () => {}); });', ["a %i > b"]],
    ['test.describe(() => { test("a", () => {}); });', ["%s > a"]],
    ['test("a"); test(`b${shop.name}`); test(shop.name); test("c", 1);', ["a", "bname"]],
    [
      'test.step("a", () => {}); shop.test.run("b", () => {}); total("c", () => {}); test.use({});',
      [],
    ],
    ['test("a", () => { test("b", () => {}); });', ["a"]],
    ['import * as runner from "vitest"; runner.test("a", () => {});', ["a"]],
    ['(shop.a ? it : total)("a", () => {});', []],
  ])("%s are %j", async (code, titles) => {
    expect(await titlesIn(scriptFile(code))).toEqual(titles);
  });

  test("lie from their first line to their last, or where a helper declares them", async () => {
    const code =
      'test("a", () => {\n  total(1);\n});\nconst make = () => test("b", () => {});\nmake();';
    const { touched } = await judge({}, scriptFile(code));
    expect(touched.map(({ after }) => [after.line, after.endLine])).toEqual([
      [3, 5],
      [7, 7],
    ]);
  });
});

describe("the tests of a Python file", () => {
  const TEST = "def test_a(self): pass";
  test.each([
    [`class TestA:\n  class TestB:\n    ${TEST}`, ["TestA > TestB > test_a"]],
    [`class Base:\n  ${TEST}\nclass TestA(Base): pass`, ["TestA > test_a"]],
    [`class Base(unittest.TestCase): pass\nclass A(Base):\n  ${TEST}`, ["A > test_a"]],
    [`class TestA:\n  def __init__(self): pass\n  ${TEST}`, []],
    [
      `class TestA:\n  __test__ = False\n  ${TEST}\nclass TestB(TestA):\n  __test__ = True`,
      ["TestB > test_a"],
    ],
    [`@pytest.fixture\n${TEST}\ntest_b = 1`, []],
    [`@shop.slow\nasync ${TEST}`, ["test_a"]],
  ])("%j are %j", async (code, titles) => {
    expect(await titlesIn(pythonFile(code))).toEqual(titles);
  });

  test("are named as the nearest settings say", async () => {
    const settings = {
      "pytest.ini": "[pytest]\npython_functions = other",
      "api/pytest.ini":
        "[pytest]\npython_files = check_*.py\npython_functions = should *_works\npython_classes = Describe",
    };
    const code =
      "def should_a(): pass\ndef b_works(): pass\ndef test_c(): pass\nclass DescribeD:\n  def should(self): pass";
    const files = { "api/check_a.py": code, "api/checker.py": code, "web/check_a.py": code };
    expect(await titlesIn(files, settings)).toEqual(["should_a", "b_works", "DescribeD > should"]);
  });
});

describe("hooks, fixtures and tables in JS", () => {
  const IS_3 = "expect(total(1)).toBe(3);";
  const TEST = `test("it", () => { ${IS_3} });`;
  const DUE = "expect(total(1)).toBe(due);";
  const using = (fixtures, body = DUE) =>
    `test.extend({ ${fixtures} })("it", ({ due }) => { ${body} });`;
  const rows = (table) => `test.each(${table})("it", (n, due) => { expect(total(n)).toBe(due); });`;
  findingRows(scriptFile, [
    ...alike(
      TEST,
      using("due: 3"),
      using("due: [3, { option: true }]"),
      using("base: 1, due: async ({ base }, use) => { await use(base + 2); }"),
      using("due: [async ({}, use) => use((async () => 3)()), { scope: 'worker' }]"),
      `mergeTests(test.extend({ a: 1 }), test.extend({ due: 2 }).extend({ due: 3 }))("it", ({ due }) => { ${DUE} });`,
      `let due = 0; beforeEach(() => { due *= 3; }); beforeAll(() => { due = 1; }); afterEach(() => { due = 9; }); test("it", () => { ${DUE} });`,
      `let due; beforeEach(() => { due = 1; }); describe("a", () => { beforeEach(() => { due += 2; }); test("it", () => { ${DUE} }); });`,
      `describe.each([[3]])("a", (due) => { test("it", () => { ${DUE} }); });`,
      `test.for([[1, 3]])("it", ([n, due]) => { expect(total(n)).toBe(due); });`,
      `test.each([3])("it", (due) => { ${DUE} });`,
      `test("it", shop.wrapped(() => { ${IS_3} }));`,
    ),
    [
      `${TEST} test("two", () => { ${IS_3} shop.open(); });`,
      `let due = 3; test("it", () => { ${DUE} due = 4; }); test("two", () => { ${DUE} shop.open(); });`,
    ],
    [
      TEST,
      using("a: [async ({}, use) => { await sleep(9); await use(); }, { auto: true }]", IS_3),
      "fixed-wait",
    ],
    [
      TEST,
      using("a: [async ({}, use) => { await sleep(9); await use(); }, { auto: false }]", IS_3),
    ],
    [
      `afterEach(() => { ${IS_3} }); test("it", () => {});`,
      'test("it", () => {});',
      "assertion-removed",
    ],
    [TEST, `describe("a", () => { jest.retryTimes(2); ${TEST} });`, "retry-added"],
    [TEST, `describe("a", () => { jest.retryTimes(2); }); ${TEST}`],
    [
      rows("[[1, 3],\n[2, 6]]"),
      rows("[[1, 3]]"),
      "row-removed",
      { line: 4, message: "The test no longer runs for [2, 6]." },
    ],
    [rows("[1, 2]"), rows("[1]"), "row-removed", "no longer runs for 2."],
    [
      rows("shop.all"),
      rows("shop.all").replace("toBe(due)", "toBeDefined()"),
      "assertion-loosened",
    ],
  ]);
});

describe("fixtures, set-up and tables in Python", () => {
  const TEST = "def test_it():\n    assert total(1) == 3";
  const DUE = "def test_it(due):\n    assert total(1) == due";
  const method = (code) => code.replace("(", "(self, ").replace(/^/gm, "    ");
  const fixture = (how, body, head = "due()") =>
    `@pytest.fixture${how}\ndef ${head}:\n    ${body}\n`;
  const table = (given) => `@pytest.mark.parametrize(${given})\n`;
  const BOTH = "def test_it(n, due):\n    assert total(n) == due";
  const numbers = (length) => JSON.stringify(Array.from({ length }, (_, at) => at));
  const grid = (ns, dues) =>
    `${table(`"n", ${numbers(ns)}`)}${table(`"due", ${numbers(dues)}`)}${BOTH}`;
  findingRows(pythonFile, [
    ...alike(
      TEST,
      `${fixture("", "yield 3\n    shop.close()")}${DUE}`,
      `${fixture('(name="due")', "return 3", "made()")}${DUE}`,
      `${fixture("", "return 1")}class TestIt:\n    N = 2\n    @pytest.fixture\n    def due(self, due):\n        return due + self.N\n${method(DUE)}`,
      "def test_it(due=3, *rest):\n    assert total(1) == due",
      `${fixture("", "return 3")}@mock.patch("a.b")\n@mock.patch.object(os, "c")\n@mock.patch("a.d", new=1)\n@mock.patch("a.e", 1)\n${DUE.replace("due", "c, b, due")}`,
      `${fixture("", "return 3")}class TestIt:\n    @staticmethod\n${DUE.replace(/^/gm, "    ")}`,
      "class It(unittest.TestCase):\n    def setUp(self):\n        self.due = 3\n    def tearDown(self):\n        self.due = 9\n    def test_it(self):\n        assert total(1) == self.due",
      `${table('"due", [3]')}${DUE}`,
      `${table('argnames=["due"], argvalues=[(3,)]')}${DUE}`,
      `${table('"n", [1]')}${table('"due,", [pytest.param(3)]')}${BOTH}`,
      `pytestmark = ${table('"due", [3]').slice(1)}${DUE}`,
      `def plain(test):\n    return test\n@plain\n${TEST}`,
    ),
    ...from(TEST, "fixed-wait", [
      `${fixture("(autouse=True)", "time.sleep(1)")}${TEST}`,
      `${fixture("", "time.sleep(1)")}@pytest.mark.usefixtures("due")\n${TEST}`,
      `class TestIt:\n    def teardown_method(self):\n        time.sleep(1)\n${method(TEST)}`,
    ]),
    [TEST, `${fixture("(autouse=False)", "time.sleep(1)")}${TEST}`],
    [TEST, `@pytest.mark.skip\nclass TestIt:\n${method(TEST)}`, "test-skipped", { line: 3 }],
    [
      TEST,
      `# No pytestmark\n\npytestmark = pytest.mark.skip\n${TEST}`,
      "test-skipped",
      { line: 5 },
    ],
    [TEST, `def never(test):\n    return lambda: None\n@never\n${TEST}`, "assertion-unreached"],
    [
      `${fixture("(params=[1, 2])", "return 3")}${DUE}`,
      `${fixture("(params=[1])", "return 3")}${DUE}`,
      "assertion-loosened",
    ],
    [grid(2, 2), grid(2, 1), "row-removed row-removed"],
    [grid(9, 9), grid(8, 9), "row-removed", "no longer runs for [8, 0]."],
    [grid(9, 9), grid(9, 8), "row-removed", "no longer runs for [0, 8]."],
    [
      `${table('"n, due", shop.rows()')}${BOTH}`,
      `${table('"n, due", shop.rows()')}${BOTH.replace("==", ">=")}`,
      "assertion-loosened",
    ],
  ]);
});

describe("a test that the settings leave out", () => {
  const marked = (addopts) => (head) => ({
    "pytest.ini": `[pytest]\naddopts = ${addopts}`,
    ...pythonFile(`${head}():\n    assert total(1) == 3`),
  });
  findingRows(marked("-k 'not Live'"), [
    ["def test_it", "def test_it_live", "test-excluded", "by -k not Live."],
    ["def test_it", "@pytest.mark.live\ndef test_it", "test-excluded"],
    ["def test_it", "def test_other"],
    ["def test_live", "def other"],
  ]);
  findingRows(marked("-m fast --deselect tests/test_shop.py::test_old"), [
    ["@pytest.mark.fast\ndef test_it", "@shop.fast\ndef test_it", "test-excluded"],
    ["@pytest.mark.fast\ndef test_it", "@pytest.mark.fast\ndef test_old", "test-excluded"],
  ]);

  const titled = (settings) => (head) => ({
    "playwright.config.ts": `export default { ${settings} };`,
    ...scriptFile(`test(${head}, () => { expect(total(1)).toBe(3); });`),
  });
  findingRows(titled("grepInvert: [/@live/, /@slow/]"), [
    ['"it"', '"it @slow"', "test-excluded", "by grepInvert."],
    ['"it"', '"it", { tag: ["@shop", "@live"] }', "test-excluded"],
    ['"it"', '"it", { tag: "@shop" }'],
  ]);
  findingRows(titled("grep: [/@a/, /@b/]"), [
    ['"it @a"', '"it"', "test-excluded", "by grep."],
    ['"it @a"', '"it @b"'],
  ]);
  findingRows(titled("projects: [{ grepInvert: /@a|@b/ }, { grep: /@a/ }, { testDir: 'e2e' }]"), [
    ['"it"', '"it @a"'],
    ['"it"', '"it @b"', "test-excluded"],
  ]);
});
