import { expect, test } from "vitest";
import {
  SHIPPING,
  SHIPPING_TESTS as TESTS,
  checkingWithModel,
  edit,
} from "../check/fixtures/checking.ts";

test("uncommitted work is healed through its helper, one fault after the other", async () => {
  const project = await checkingWithModel(
    {
      "package.json": '{ "type": "module", "devDependencies": { "vitest": "*" } }',
      "fee.js": "export const fee = (total) => (total >= 50 ? 0 : 5);\n",
    },
    [edit("tests/helpers.js", "feee(", "fee("), edit("tests/fee.test.js", "smal)", "small)")],
  );
  project.write({
    "tests/helpers.js":
      'import { fee } from "../fee.js";\nexport const feeOf = (it) => feee(it);\n',
    "tests/fee.test.js": `import { expect, test } from "vitest";
import { feeOf } from "./helpers.js";
test("fees", () => {
  const small = 20;
  expect(feeOf(50)).toBe(0);
  expect(feeOf(smal)).toBe(5);
});\n`,
  });
  const { stdout, status } = await project.start(["heal"]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("Healed 1 test")]);
  expect(project.read("tests/helpers.js") + project.read("tests/fee.test.js")).not.toMatch(
    /feee|smal\)/,
  );
});

test("what was healed is kept when the model then fails, and a dry run edits nothing", async () => {
  const misspelt = SHIPPING[TESTS].replace("fee(50)", "fees(50)");
  const other = "from shipping import fee\n\ndef test_zero():\n    assert charge(0) == 5\n";
  const project = await checkingWithModel(
    { ...SHIPPING, [TESTS]: misspelt, "tests/test_zero.py": other },
    [edit(TESTS, "fees(", "fee(")],
  );
  const { stdout, status } = await project.start(["heal", "--dry-run"]);
  expect(stdout).toMatch(/^\+ +assert fee\(50\) == 0$[^]*Healed 1 test.*1 test could not/m);
  expect([status, project.changes()]).toEqual([1, ""]);
});

test("an edit that mends nothing, or that lies outside the editable paths, is not kept", async () => {
  const misspelt = SHIPPING[TESTS].replace("fee(50)", "fees(50)");
  const outcomes = [];
  for (const [config, reply] of [
    ["", edit(TESTS, "def test_paid():", "# Mended.\ndef test_paid():")],
    ["check: { editable: e2e }", edit(TESTS, "fees(", "fee(")],
  ]) {
    const files = { ...SHIPPING, [TESTS]: misspelt, "proctor.yaml": config };
    const project = await checkingWithModel(files, [reply]);
    const { stdout } = await project.start(["heal", "--attempts", "1", "--json"]);
    outcomes.push(JSON.parse(stdout));
  }
  expect(outcomes).toMatchObject([
    { patch: null, groups: [{ reasons: [expect.stringContaining("still fails")] }] },
    { patch: null, groups: [{ reasons: [expect.stringContaining("fails scope")] }] },
  ]);
});
