import { describe, expect, test } from "vitest";
import { FEES, TESTS, edited, scriptedCheck } from "../testing/fixtures/scripted-check.ts";

const OTHER_INPUT = edited(TESTS, "fee(50)", "fee(80)");
const faultsIn = (functions) =>
  functions.map((enclosing, at) => ({
    id: `${enclosing}${at}`,
    path: "fees.py",
    line: at + 1,
    enclosing,
    description: "A bound moves.",
    before: `a >= ${at}`,
    after: `a > ${at}`,
  }));
const FAULTS = faultsIn(["fee", "tax"]);
const suite = (caught, more) => ({
  runner: "pytest",
  directory: ".",
  state: "examined",
  reached: caught.length + 2,
  tried: caught.length + 1,
  caught,
  ...more,
});
const noticing = ({ faults }) => faults.map(({ id }) => id);

/** By default the base catches each fault, and the change misses each, also by a real edit. */
async function strength({ caught = FAULTS, base, head, ...options }) {
  const report = await scriptedCheck({
    after: OTHER_INPUT,
    gates: ["strength"],
    base: { caught: [suite(caught)], "real-edits": noticing, ...base },
    head: { missed: { missed: caught, untried: 0 }, "real-edits": [], ...head },
    ...options,
  });
  return { ...report.gates[0], findings: report.findings, asked: report.asked };
}

describe("a fault that the base's tests caught", () => {
  test("fails the gate where it is now missed", async () => {
    expect(await strength({ caught: FAULTS.slice(1) })).toMatchObject({
      verdict: "failed",
      summary: "2 of 3 faults tried, 1 caught on the base",
      missing: [],
      findings: [
        {
          rule: "fault-now-missed",
          file: "fees.py",
          line: 2,
          message: expect.stringContaining("A bound moves."),
          before: "a >= 1",
          after: "a > 1",
        },
      ],
    });
  });

  test.each([
    ["is still caught", { head: { missed: { missed: [], untried: 0 } } }, 2],
    ["is caught by a real edit", { head: { "real-edits": noticing } }, 3],
    ["was not caught by a real edit", { base: { "real-edits": [] } }, 4],
  ])("passes where it %s", async (_, sides, jobs) => {
    const { verdict, asked } = await strength(sides);
    expect([verdict, asked.length]).toEqual(["passed", jobs]);
  });

  const distinct = (count) => Array.from({ length: count }, (_, at) => `f${at}`);
  test.each([
    ["five of one function", Array(8).fill("a"), 5, []],
    ["one of each function first", [...Array(7).fill("a"), "b"], 5, []],
    ["one of each of many functions", [...distinct(7), "f0"], 7, []],
    [
      "twenty at most",
      distinct(22),
      20,
      ["2 faults that pytest seems to miss now had no real edit."],
    ],
  ])("is confirmed by real edits: %s", async (_, functions, confirmed, missing) => {
    const gate = await strength({ caught: faultsIn(functions) });
    expect([gate.findings.length, gate.missing]).toEqual([confirmed, missing]);
  });
});

test.each([
  [
    { base: { caught: [suite([], { state: "not-followed", directory: "api" })] } },
    "What the tests of pytest in api reach on the base could not be followed.",
  ],
  [
    { base: { caught: [suite([], { tried: 0 })] } },
    "There was no time to plant a fault for pytest. Raise check.budget.",
  ],
  [{ head: { missed: null } }, "The change has no tests of pytest, which caught 2 faults."],
  [
    { head: { missed: { missed: [], untried: 1 } } },
    "There was no time to try 1 fault again that pytest caught on the base. Raise check.budget.",
  ],
])("the gate is incomplete with %j", async (sides, why) => {
  expect(await strength(sides)).toMatchObject({ verdict: "incomplete", missing: [why] });
});

test("browser tests are said not to be covered", async () => {
  const browser = suite([], { runner: "playwright", state: "browser", reached: 0, tried: 0 });
  expect(await strength({ base: { caught: [browser] } })).toMatchObject({
    verdict: "passed",
    summary: "browser tests are not covered",
  });
  expect((await strength({ base: { caught: [browser, suite([])] } })).summary).toBe(
    "1 of 2 faults tried, 0 caught on the base; browser tests are not covered",
  );
});

describe("what is planted", () => {
  test("has a third of the budget on the base, and each suite a share of the rest", async () => {
    const before = { "proctor.yaml": "check: { budget: 90 }" };
    const { asked } = await strength({ before, base: { caught: [suite(FAULTS), suite([])] } });
    expect(asked).toMatchObject([
      { side: "base", input: { seconds: 30, tests: [{ file: TESTS, titles: ["test_free"] }] } },
      { side: "head", input: { seconds: 30, faults: FAULTS } },
      { side: "head", input: { faults: FAULTS } },
      { side: "base", input: { faults: FAULTS, files: [TESTS] } },
    ]);
  });

  test("leaves out the lines that changed, and all of a file that is gone or moved", async () => {
    const before = { "old.py": "A = 1\n", "a/moved.py": "B = 1\n", "notes.txt": "a" };
    const after = {
      ...OTHER_INPUT,
      "fees.py": `import os\n\n${FEES["fees.py"].replace("50", "60").replace("n 5", "n 6")}`,
      "old.py": null,
      "a/moved.py": null,
      "b/moved.py": "B = 1\n",
      "new.py": "",
      "notes.txt": "b",
    };
    const whole = [[1, Number.MAX_SAFE_INTEGER]];
    expect((await strength({ before, after })).asked[0].input.changedLines).toEqual({
      "fees.py": [
        [2, 2],
        [4, 4],
      ],
      [TESTS]: [[4, 4]],
      "old.py": whole,
      "a/moved.py": whole,
    });
  });

  test("is reached by any test where a runner's settings changed, and by none for another key", async () => {
    const askedFor = async (text) => (await strength({ after: { "pyproject.toml": text } })).asked;
    const [{ input }] = await askedFor('[tool.pytest.ini_options]\naddopts = "-x"\n');
    expect(input.tests).toBeUndefined();
    expect(await askedFor('[project]\nname = "fees"\n')).toEqual([]);
  });
});
