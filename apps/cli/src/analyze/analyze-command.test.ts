import { expect, test } from "vitest";
import { checking, checkingWithModel } from "../check/fixtures/checking.ts";

const failing = (name, message) =>
  `<testcase classname="tests.test_a" name="${name}"><failure type="Odd" message="${message}"/></testcase>`;
const FILES = {
  "tests/test_a.py": "def test_one(): ...\ndef test_two(): ...\n",
  "junit.xml": `<testsuite>${failing("test_one", "no lease for plum-pudding-9")}${failing("test_two", "odd state")}</testsuite>`,
};

test("a model refines unknown owners from redacted evidence, and never blames a test", async () => {
  const opinions = [
    { failure: 1, owner: "Environment", why: "A lease was refused." },
    { failure: 2, owner: "test", why: "It looks stale." },
  ];
  const project = await checkingWithModel(FILES, ["Well", JSON.stringify(opinions)], {
    LEASE_TOKEN: "plum-pudding-9",
  });
  const { stdout, stderr } = await project.start(["analyze", "junit.xml", "--refine", "--json"]);
  const { groups, model } = JSON.parse(stdout);
  expect(groups.map(({ owner, evidence }) => [owner, evidence.at(-1).text])).toEqual([
    ["environment", "A model blames the environment: A lease was refused."],
    ["unknown", "A model blames the test: It looks stale."],
  ]);
  expect(model).toBe("tests");
  expect(project.sent()[0]).toContain("no lease for [removed]");
  expect(project.sent().join()).not.toContain("plum");
  expect(stderr).toContain(project.sent()[0]);
});

test("a model is asked only with --refine, and its failure loses no analysis", async () => {
  const project = await checkingWithModel(FILES, []);
  await project.start(["analyze", "junit.xml"]);
  expect(project.sent()).toEqual([]);
  expect(await project.start(["analyze", "junit.xml", "--refine"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("2 of 2 tests failed"),
    stderr: expect.stringContaining("The analysis is not refined."),
  });
});

test("a report in which no test ran is not taken for a pass", () => {
  const project = checking({ "junit.xml": "<testsuites></testsuites>" });
  expect(project.json("analyze", "junit.xml").gaps).toEqual(["No test ran."]);
});
