import { NO_MODEL_USAGE, RunFailure } from "@proctor/core";
import { describe, expect, test } from "vitest";
import { analyzeRuns } from "../analysis/analyze-runs.ts";
import { scriptedModels } from "../testing/fixtures/scripted-models.ts";
import {
  BASE,
  FEES,
  TESTS,
  WRONG_VALUE,
  raised,
  running,
  scriptedWorkspaces,
  verdictsOf,
} from "../testing/fixtures/scripted-check.ts";
import { memoryChange, memorySnapshot } from "../testing/memory-change.ts";
import { heal } from "./heal.ts";
import { healerFiles } from "./healer-files.ts";

const MISSPELT = FEES[TESTS].replace("fee(20)", "fex(20)");
const TWICE = MISSPELT.replace("fee(50)", "fea(50)");
const UNAVAILABLE = new RunFailure({ kind: "model-unavailable", message: "Down.", advice: "" });
const edit = (from, to, file = `FILE: ${TESTS}\n`) =>
  `${file}<<<<<<< SEARCH\n${from}\n=======\n${to}\n>>>>>>> REPLACE\n`;
const MEND = edit("fex(20)", "fee(20)");

/** As Python would end each test of this text: on its first call of a name that is not defined. */
function outcomesOf(text) {
  const tests = [...text.matchAll(/def (\w+)\(\):([^]*?)(?=def |$)/g)];
  return Object.fromEntries(
    tests.map(([, name, body]) => {
      const [unknown] = /\b(?!fee\()\w+(?=\()/.exec(body) ?? [];
      return [name, unknown ? raised("NameError", `name '${unknown}' is not defined`) : "passed"];
    }),
  );
}

async function healed(text, replies, { others = {}, afterwards = {}, patched, ...options } = {}) {
  const change = memoryChange({ ...FEES, [TESTS]: text }, {});
  const [{ runs }] = running({ ...outcomesOf(text), ...others })({});
  const origin = { kind: "run", names: [] };
  const analysis = await analyzeRuns(runs, {
    commit: BASE,
    isDirty: true,
    origin,
    files: change.after,
  });
  const tests = (request, { patch }) => {
    const now = Buffer.from(patch.at(-1).base64, "base64").toString();
    return running({ ...outcomesOf(now), ...afterwards })(request);
  };
  const { open, asked } = scriptedWorkspaces({
    patched: { tests, ...patched },
    head: options.head,
  });
  const { models, prompts } = scriptedModels(replies);
  const report = await heal({
    change,
    analysis,
    open,
    models,
    redact: (words) => words.replaceAll("not defined", "[removed]"),
    onProgress() {},
    signal: new AbortController().signal,
    ...options,
  });
  return { ...report, prompts, asked };
}

test("a test's own fault is mended in the file's own line ends, and the application's is left", async () => {
  const saved = `\uFEFF${MISSPELT.replaceAll("\n", "\r\n")}`;
  const report = await healed(saved, [MEND], { others: { test_far: WRONG_VALUE } });
  expect(report).toMatchObject({
    groups: [
      { outcome: "left", attempts: [], reasons: [expect.stringContaining("Fix the application")] },
      {
        outcome: "healed",
        reasons: [],
        attempts: [{ problems: [], diff: expect.stringContaining("+    assert fee(20) == 5") }],
      },
    ],
    patch: { files: [{ path: TESTS, after: saved.replace("fex(", "fee(") }] },
    gaps: [],
    usage: NO_MODEL_USAGE,
  });
  expect(Object.values(verdictsOf(report.patch.check))).toEqual(Array(5).fill("passed"));
  const [prompt] = report.prompts;
  expect(prompt).toContain(MISSPELT.trim());
  expect(prompt).toContain("name 'fex' is [removed]");
  expect(prompt).not.toMatch(/test_far|total >= 50|not defined|undone/);
});

describe("an edit is undone, and the agent is told why,", () => {
  test.each([
    ["alters an input", edit("fex(20)", "fee(60)"), /takes out `20`[^]*puts in `60`/],
    [
      "drops the assertion",
      edit("assert fex(20)", "fee(20)"),
      /fails policy at tests\/test_fees.py:7/,
    ],
    ["does not parse", edit("fex(20)", "fee((20)"), /leaves policy incomplete/],
  ])("where it %s, before anything runs", async (_, reply, why) => {
    const { groups, patch, asked, prompts } = await healed(MISSPELT, [reply, "CANNOT: No idea."]);
    expect(groups).toMatchObject([{ outcome: "not-healed", attempts: [{}] }]);
    expect(groups[0].reasons.join("\n")).toMatch(why);
    expect(groups[0].reasons.at(-1)).toBe("The agent gave up: No idea.");
    expect(prompts[1]).toMatch(why);
    expect(prompts[1]).toContain(groups[0].attempts[0].diff.trim());
    expect([patch, asked]).toEqual([null, []]);
  });

  const lost = { id: "a", path: "fees.py", line: 2, description: "", before: "a", after: "b" };
  const suite = { runner: "pytest", directory: ".", state: "examined", reached: 1, tried: 1 };
  test.each([
    [
      "uncovers a wrong value",
      { afterwards: { test_paid: WRONG_VALUE } },
      /^With the edit it still fails\..* expected `5`, and got `7`/,
    ],
    [
      "keeps the test from running",
      { afterwards: { test_paid: "skipped" } },
      /test_paid did not run/,
    ],
    [
      "loses a fault",
      {
        head: { caught: [{ ...suite, caught: [lost] }], "real-edits": ["a"] },
        patched: { missed: { missed: [lost], untried: 0 }, "real-edits": [] },
      },
      /^It fails strength at fees.py:2/,
    ],
  ])("where it %s, three times", async (_, options, why) => {
    const { groups, patch } = await healed(MISSPELT, [MEND, MEND, MEND, MEND], options);
    expect(groups).toMatchObject([
      { reasons: [expect.stringMatching(why)], attempts: [{}, {}, {}] },
    ]);
    expect(patch).toBeNull();
  });
});

test.each([
  [
    edit("def fee(", "def fees(", "FILE: fees.py\n"),
    `one of the files that you may edit: ${TESTS}.`,
  ],
  [edit("absent", "fee", ""), "one of the files that you may edit"],
  [edit("fex(20)", "fex(20)"), "It changed nothing."],
  [edit(" ", "fee"), "Give each edit as SEARCH and REPLACE."],
])("the reply %j is asked for again", async (reply, why) => {
  const { groups, prompts } = await healed(MISSPELT, [reply, edit("fex(20)", "fee(20)", "")]);
  expect(prompts[1]).toContain(why);
  expect(groups).toMatchObject([{ outcome: "healed", attempts: [{}] }]);
});

test("a test that gets as far as another fault of its own keeps the first edit", async () => {
  const text = MISSPELT.replace("    assert fex", "    fea(1)\n    assert fex");
  const { groups, patch, prompts } = await healed(text, [edit("fea(1)", "fee(1)"), MEND]);
  expect(groups).toMatchObject([{ outcome: "healed", attempts: [{}, {}] }]);
  expect(patch.files).toMatchObject([{ after: text.replace(/fe[ax]\(/g, "fee(") }]);
  expect(prompts[1]).toContain("name 'fex'");
  expect(prompts[1]).not.toContain("undone");
});

describe("of two causes", () => {
  const FIRST = edit("fea(50)", "fee(50)");
  const outcomes = ({ groups }) => groups.map(({ outcome }) => outcome);

  test("the second edit is laid over the first", async () => {
    const report = await healed(TWICE, [FIRST, MEND]);
    expect(outcomes(report)).toEqual(["healed", "healed"]);
    expect(report.patch.files).toMatchObject([{ before: TWICE, after: FEES[TESTS] }]);
  });

  test("one edit may mend both", async () => {
    const report = await healed(TWICE, [FIRST + MEND]);
    expect([outcomes(report), report.prompts.length]).toEqual([["healed", "healed"], 1]);
  });

  test("the first is kept when the model then fails, and with none kept that is thrown", async () => {
    const report = await healed(TWICE, [FIRST, UNAVAILABLE]);
    expect(report.groups[1]).toMatchObject({ outcome: "not-healed", reasons: ["Down."] });
    expect(report.patch.files).toMatchObject([{ after: MISSPELT }]);
    await expect(healed(TWICE, [UNAVAILABLE, MEND])).rejects.toBe(UNAVAILABLE);
    await expect(healed(TWICE, [FIRST, new TypeError("Bug")])).rejects.toThrow("Bug");
  });

  test("the second is tried after replies of no use to the first", async () => {
    const useless = new RunFailure({ kind: "model-reply", message: "Odd.", advice: "" });
    expect(outcomes(await healed(TWICE, [useless, MEND]))).toEqual(["not-healed", "healed"]);
  });
});

test("one run takes ten causes", async () => {
  const text = Array.from({ length: 11 }, (_, at) => `def test_${at}():\n    f${at}()\n`).join("");
  const { groups, prompts } = await healed(text, Array(11).fill("CANNOT: No."));
  expect(prompts).toHaveLength(10);
  expect(groups[10].reasons).toEqual(["One run takes 10 causes. Run it again."]);
});

test("the agent is shown the failing files, their helpers and conftests, if they are small test code", async () => {
  const files = {
    "conftest.py": "",
    "fees.py": "",
    "tests/a/test_a.py": "",
    "tests/b/conftest.py": "",
    "tests/conftest.py": "",
    "tests/first.py": "#".repeat(100_000),
    "tests/latin.py": Buffer.from([0xe9]),
    "tests/second.py": "#".repeat(100_000),
  };
  const through = ["fees.py", "tests/first.py", "tests/latin.py", "tests/second.py"];
  const shown = await healerFiles(
    { tests: [{ file: "tests/a/test_a.py", through }] },
    memorySnapshot(files),
  );
  expect([...shown.keys()].sort()).toEqual([
    "conftest.py",
    "tests/a/test_a.py",
    "tests/conftest.py",
    "tests/first.py",
  ]);
  const large = await healed(`${MISSPELT}#${"a".repeat(150_000)}`, []);
  expect(large.groups).toMatchObject([{ reasons: [expect.stringContaining("small enough")] }]);
});

test("the agent is shown twelve files at most, and is told of five problems", async () => {
  const tests = Array.from({ length: 13 }, (_, at) => ({ file: `tests/${at}.test.js` }));
  const files = memorySnapshot(Object.fromEntries(tests.map(({ file }) => [file, ""])));
  expect((await healerFiles({ tests }, files)).size).toBe(12);
  const reply = edit("fex(20)", "fee(20, 1, 2, 3, 4, 6, 7)");
  const { groups } = await healed(MISSPELT, [reply], { attempts: 1 });
  expect(groups[0].reasons).toHaveLength(5);
});
