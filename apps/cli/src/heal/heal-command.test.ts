import { expect, test } from "vitest";
import {
  ALL_PASS,
  SHIPPING,
  SHIPPING_TESTS as TESTS,
  checkingWithModel,
  edit,
  verdicts,
} from "../check/fixtures/checking.ts";

const MISSPELT = SHIPPING[TESTS].replace("fee(50)", "fees(50)");

test("a test's own fault is mended past refused weakenings, and the application's is left", async () => {
  const saved = `\ufeff${MISSPELT.replaceAll("\n", "\r\n")}`;
  const project = await checkingWithModel(
    {
      ...SHIPPING,
      [TESTS]: saved,
      "tests/test_far.py": "from shipping import fee\n\ndef test_far():\n    assert fee(1) == 9\n",
    },
    [
      edit(TESTS, "fees(50)", "fee(60)"),
      edit(TESTS, "assert fees(50) == 0", "fee(50) == 0"),
      edit(TESTS, "fees(", "fee("),
    ],
  );
  const { stdout, status } = await project.start(["heal", "--json"]);
  const { groups, patch } = JSON.parse(stdout);
  expect(groups).toMatchObject([
    { outcome: "left", group: { owner: "application" }, attempts: [] },
    {
      outcome: "healed",
      attempts: [
        {
          problems: [
            expect.stringContaining("takes out `50`"),
            expect.stringContaining("puts in `60`"),
          ],
        },
        { problems: [expect.stringContaining("fails policy")] },
        { problems: [] },
      ],
    },
  ]);
  expect(verdicts(patch.check)).toEqual(ALL_PASS);
  expect([status, project.read(TESTS)]).toEqual([1, saved.replace("fees(", "fee(")]);
  expect(project.sent()[2]).toContain("fails policy");
  expect(project.sent().join()).not.toMatch(/test_far|total >= 50/);
});

test("the agent can edit no product code, and may give up", async () => {
  const project = await checkingWithModel({ ...SHIPPING, [TESTS]: MISSPELT }, [
    edit("shipping.py", "def fee(", "def fees("),
    "CANNOT: It is not clear which function is meant.",
  ]);
  const { stdout, status } = await project.start(["heal"]);
  expect(project.sent()[1]).toContain(`one of the files that you may edit: ${TESTS}.`);
  expect(stdout).toContain("The agent gave up: It is not clear which function is meant.");
  expect(stdout).toContain("1 test could not be healed.");
  expect([status, project.changes()]).toEqual([1, ""]);
});

test("with no model, heal says so before it runs a test", async () => {
  const project = await checkingWithModel(SHIPPING, [], { OPENAI_COMPATIBLE_BASE_URL: "" });
  const { stderr, status } = await project.start(["heal"]);
  expect([status, stderr]).toEqual([2, expect.not.stringContaining("pytest")]);
  expect(stderr).toContain("OPENAI_COMPATIBLE_BASE_URL");
});
