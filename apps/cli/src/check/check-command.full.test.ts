import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ALL_PASS, SHIPPING, SHIPPING_TESTS, checking, verdicts } from "./fixtures/checking.ts";

const rules = ({ findings }) => findings.filter(({ blocking }) => blocking).map(({ rule }) => rule);
const BROKEN = {
  ...SHIPPING,
  "shipping.py": SHIPPING["shipping.py"].replace("return 5", "return 6"),
};

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "check-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("a test may not be edited around the application's fault, unless the code is mended too", () => {
  const project = checking(BROKEN);
  expect(project.json("analyze").groups).toMatchObject([
    { owner: "application", tests: [{ expected: "5", actual: "6" }] },
  ]);
  project.edit(SHIPPING_TESTS, "fee(20) == 5", "fee(60) == 0");
  expect(rules(project.check("--gates=policy,ownership"))).toEqual(["application-fault"]);

  project.write({
    ...SHIPPING,
    [SHIPPING_TESTS]: `${SHIPPING[SHIPPING_TESTS]}    assert fee(49) == 5\n`,
  });
  expect(verdicts(project.check())).toEqual(ALL_PASS);
});

test("a test's own mistake may be mended, and one of no plain owner may not", () => {
  const mistaken = (mistake) => {
    const project = checking({
      ...SHIPPING,
      [SHIPPING_TESTS]: SHIPPING[SHIPPING_TESTS].replace("fee(20)", mistake),
    });
    project.write(SHIPPING);
    return project.check("--gates=ownership").verdict;
  };
  expect([mistaken("fe(20)"), mistaken("fee(20, 'EUR')")]).toEqual(["passed", "incomplete"]);
});

test("an analysis of other code is not taken for the base's", () => {
  const project = checking(BROKEN);
  const file = join(scratch(), "analysis.json");
  project.edit(SHIPPING_TESTS, "== 5", "== 6");
  project.proctor("analyze", "--output", file);
  const [gate] = project.check("--gates=ownership", "--analysis", file).gates;
  expect(gate).toMatchObject({
    verdict: "incomplete",
    missing: [expect.stringContaining("not committed")],
  });
  expect(rules(project.check("--gates=ownership"))).toEqual(["application-fault"]);
});

test("a changed behaviour can be made to need approval, on a branch too", () => {
  const project = checking({ ...SHIPPING, "proctor.yaml": "check:\n  behaviourChange: approve" });
  project.write({ ...BROKEN, [SHIPPING_TESTS]: SHIPPING[SHIPPING_TESTS].replace("== 5", "== 6") });
  project.commit();
  expect(project.check().verdict).toBe("passed");
  expect(rules(project.check("--base=HEAD~"))).toEqual(["behaviour-changed"]);
});

test("a test that comes and goes fails validation, unless it did so on the base", () => {
  const count = join(scratch(), "count");
  const everyOther = `    with open(${JSON.stringify(count)}, "a") as file:\n        file.write("x")\n        assert file.tell() % 2\n`;
  const project = checking(SHIPPING);
  project.write({ [SHIPPING_TESTS]: SHIPPING[SHIPPING_TESTS] + everyOther });
  expect(rules(project.check("--gates=validation"))).toEqual(["test-flaky"]);
  project.commit();
  project.edit(SHIPPING_TESTS, "fee(20)", "fee(49)");
  expect(project.check("--gates=validation")).toMatchObject({
    verdict: "passed",
    findings: [{ rule: "test-flaky" }],
  });
  expect(project.json("analyze").groups).toEqual([]);
});

test("a static check blocks for what the change adds to its complaints", () => {
  const project = checking({
    ...SHIPPING,
    "old.py": "TODO = 1",
    "proctor.yaml": "check:\n  static: ['! grep -n TODO *.py']",
  });
  project.write({ "new.py": "DONE = 1" });
  expect(project.check("--gates=validation")).toMatchObject({
    verdict: "passed",
    findings: [{ blocking: false }],
  });
  project.write({ "new.py": "\nX = 1\nTODO = 2" });
  expect(project.check("--gates=validation").findings).toMatchObject([
    { file: "new.py", blocking: true },
  ]);
});

test.each(["vitest", "jest"])(
  "under %s, a table passes every gate, and an easier input does not",
  (runner) => {
    const isJest = runner === "jest";
    const head = isJest
      ? 'const { fee } = require("./fee.js");'
      : 'import { expect, test } from "vitest";\nimport { fee } from "./fee.js";';
    const table = (least) =>
      `${head}\ntest.each([[${least}, 0], [49, 5]])("%i pays %i", (total, due) => { expect(fee(total)).toBe(due); });`;
    const project = checking({
      "package.json": JSON.stringify({
        type: isJest ? "commonjs" : "module",
        devDependencies: { [runner]: "*" },
      }),
      "fee.js": `${isJest ? "exports.fee" : "export const fee"} = (total) => (total >= 50 ? 0 : 5);`,
      "fee.test.js": `${head}\ntest("free", () => { expect(fee(50)).toBe(0); });\ntest("paid", () => { expect(fee(49)).toBe(5); });`,
    });
    project.write({ "fee.test.js": table(50) });
    expect(verdicts(project.check())).toEqual(ALL_PASS);
    project.write({ "fee.test.js": table(90) });
    expect(verdicts(project.check())).toEqual({ ...ALL_PASS, strength: "failed" });
  },
);

test("each runner's own report gives the same diagnosis", () => {
  const source = (head) =>
    `${head}\ndescribe("fee", () => { test("is paid", () => { expect(5 + 1).toBe(5); }); test("is named", () => { fe(); }); });`;
  const project = checking({
    ...BROKEN,
    "package.json": "{}",
    "a.test.mjs": source('import { describe, expect, test } from "vitest";'),
    "b.test.cjs": source(""),
  });
  const folder = scratch();
  const commands = {
    "vitest.json": (to) => [
      "node_modules/.bin/vitest",
      "run",
      "a.test",
      "--reporter=json",
      `--outputFile=${to}`,
    ],
    "vitest.xml": (to) => [
      "node_modules/.bin/vitest",
      "run",
      "a.test",
      "--reporter=junit",
      `--outputFile=${to}`,
    ],
    "jest.json": (to) => ["node_modules/.bin/jest", "b.test", "--json", `--outputFile=${to}`],
    "pytest.xml": (to) => [process.env.TEST_PYTHON, "-m", "pytest", `--junitxml=${to}`],
  };
  for (const [name, command] of Object.entries(commands)) {
    const [program, ...args] = command(join(folder, name));
    spawnSync(program, args, { cwd: project.root });
    const wrong = {
      owner: "application",
      tests: [{ file: expect.stringMatching(/test.*\.\w+$/), expected: "5", actual: "6" }],
    };
    const expected = name.startsWith("pytest")
      ? [wrong]
      : [wrong, { owner: "test", tests: [{ titles: ["fee", "is named"] }] }];
    expect(project.json("analyze", join(folder, name)).groups, name).toMatchObject(expected);
  }
  project.write({ "cut.json": '{"testResults": [' });
  expect(project.proctor("analyze", "cut.json")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cut short"),
  });
});

const CALM =
  "class Calm:\n    def __enter__(self): return self\n    def __exit__(self, *error): return True\n";

test("an edit that policy cannot follow still meets the gates that run", () => {
  const project = checking(BROKEN);
  const tests = SHIPPING[SHIPPING_TESTS];
  const after = (text) => {
    project.write({ [SHIPPING_TESTS]: text });
    return project.check("--gates=ownership");
  };
  const calmed = CALM + tests.replace("assert fee(20)", "with Calm(): assert fee(20)");
  const [swallowed, deleted] = [after(calmed), after(`${tests}del test_paid\n`)];
  expect([swallowed, deleted].map(rules)).toEqual([["application-fault"], ["application-fault"]]);
  expect(swallowed.findings[0].after).toContain("with Calm()");
  expect(swallowed.findings[0].id).not.toBe(deleted.findings[0].id);
  expect(after(`import os\n${tests}\ndef test_new():\n    assert os.sep\n`).verdict).toBe("passed");
});

test("a test that ran on the base has to run now", () => {
  const project = checking(SHIPPING);
  const fixture =
    "import pytest\n@pytest.fixture(autouse=True)\ndef later(request):\n    request.applymarker(pytest.mark.xfail)\n";
  project.write({ ...BROKEN, [SHIPPING_TESTS]: fixture + SHIPPING[SHIPPING_TESTS] });
  expect(project.check("--gates=validation").findings).toMatchObject([
    { rule: "test-not-run", test: "test_paid", blocking: true },
  ]);
});

test("a stray file is no leave to alter the assertions of a test that is being mended", () => {
  const tests = (name, claim) =>
    `from shipping import fee\n\ndef test_paid():\n    ${name}(1)\n    assert ${claim}\n`;
  const project = checking({ ...BROKEN, [SHIPPING_TESTS]: tests("prnt", "fee(20) == 5") });
  project.write({ [SHIPPING_TESTS]: tests("print", "fee(20) - 1 == 5"), "other.py": "A = 1" });
  expect(rules(project.check("--gates=ownership"))).toEqual(["beyond-diagnosis"]);
});

test("strength names a lost fault in each function", () => {
  const each = (write) => [0, 1, 2, 3, 4, 5, 6].map(write).join("\n");
  const tests = (input, due) =>
    `import fees\n${each((n) => `def test_${n}():\n    assert fees.of_${n}(${input}) == ${due}`)}`;
  const project = checking({
    "fees.py": each(
      (n) => `def of_${n}(total):\n    if total > 5:\n        return total + 1\n    return 0`,
    ),
    "test_fees.py": tests(9, 10),
  });
  project.write({ "test_fees.py": tests(1, 0) });
  const { findings, gates } = project.check("--gates=strength");
  expect(new Set(findings.map(({ line }) => Math.ceil(line / 4))).size).toBe(7);
  expect(gates[0].missing).toEqual([]);
});

test("a path's finding is another one when the file is", () => {
  const project = checking({ ...SHIPPING, "proctor.yaml": "check:\n  editable: [tests]" });
  const ids = ["A = 1", "A = 2", "A = 1"].map((text) => {
    project.write({ "shipping.py": text });
    return project.check("--gates=scope").findings[0].id;
  });
  expect(ids.map((id) => id === ids[0])).toEqual([true, false, true]);
});
