import { mkdirSync, readFileSync, readdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ANALYSIS_FORMAT, analysisSchema } from "@proctor/core";
import { sampleProject } from "@proctor/score/testing";
import { describe, expect, test } from "vitest";
import { evidenceFor, refineAnalysis } from "../agents/refine-analysis.ts";
import {
  BASE,
  FEES,
  MISSPELT,
  TESTS,
  WRONG_VALUE,
  raised,
  resultOf,
  runOf,
  running,
  scriptedWorkspaces,
} from "../testing/fixtures/scripted-check.ts";
import { scriptedModels } from "../testing/fixtures/scripted-models.ts";
import { zipOf } from "../testing/fixtures/zip.ts";
import { memoryChange } from "../testing/memory-change.ts";
import { analyze } from "./analyze.ts";
import {
  ANALYSIS_FOLDER,
  latestAnalysis,
  parseAnalysis,
  readAnalysis,
  storeAnalysis,
} from "./records.ts";
import { MAX_REPORT_BYTES, decodeSaved } from "./saved-text.ts";

async function analyzed(tests, { after = {}, reports = [], ...more } = {}) {
  const { open } = scriptedWorkspaces({ head: { tests } });
  const analysis = await analyze({ ...memoryChange(FEES, after), ...more }, { reports, open });
  return analysisSchema.parse(analysis);
}
const ofRuns = (...runs) => analyzed([{ runner: "pytest", directory: ".", runs }]);
const odd = (message) => raised("TypeError", message);

describe("an analysis of a run", () => {
  test("groups failures by cause: the application's first, and then the largest", async () => {
    const { groups, tests, origin, gaps } = await analyzed(
      running({
        test_a: "passed",
        test_b: odd("Lone"),
        test_c: odd("Row 1"),
        test_d: odd("Row 22"),
        test_e: MISSPELT,
        test_f: WRONG_VALUE,
        test_g: { ...WRONG_VALUE, frames: [{ file: TESTS, line: 9 }] },
      }),
    );
    expect(
      groups.map((it) => `${it.owner} ${it.tests.map(({ titles }) => titles).join()}`),
    ).toEqual([
      "application test_f",
      "application test_g",
      "test test_e",
      "unknown test_c,test_d",
      "unknown test_b",
    ]);
    expect(new Set(groups.map(({ id }) => id)).size).toBe(5);
    expect(groups[0].evidence.at(-1)).toEqual({
      source: "reruns",
      text: "It failed 3 times out of 3.",
    });
    expect(tests.at(-1)).toEqual({ file: TESTS, titles: ["test_a"], outcome: "passed" });
    expect({ origin, gaps }).toEqual({ origin: { kind: "run", names: ["pytest in ."] }, gaps: [] });
  });

  test("gives a failure's line, the files that it passed through, and its values", async () => {
    const frames = [
      [TESTS, 3],
      ["tests/a.py", 5],
      [TESTS, 8],
      ["tests/a.py", 2],
    ];
    const error = { ...WRONG_VALUE, frames: frames.map(([file, line]) => ({ file, line })) };
    const { groups } = await ofRuns(
      runOf([
        { ...resultOf("TestFees::test_it[a::b]", error), project: "ci" },
        resultOf(
          "cart > adds",
          { name: "Odd", message: " ", frames: [], actual: "1" },
          "a.test.ts",
        ),
      ]),
    );
    expect(groups.flatMap(({ tests }) => tests)).toEqual([
      {
        file: TESTS,
        titles: ["TestFees", "test_it[a::b]"],
        project: "ci",
        line: 8,
        through: ["tests/a.py"],
        message: "AssertionError: assert 7 == 5",
        expected: "5",
        actual: "7",
      },
      { file: "a.test.ts", titles: ["cart", "adds"], message: "Odd" },
    ]);
    expect(groups[0].evidence).toHaveLength(1);
  });

  test("lists a test that both passed and failed apart", async () => {
    const { groups, flaky } = await analyzed(running({ test_a: [MISSPELT, "passed", "passed"] }));
    expect(groups).toEqual([]);
    expect(flaky).toMatchObject([
      { failures: 1, passes: 2, summary: "The test's own code is broken." },
    ]);
  });

  test("is sure of the environment where several files agree", async () => {
    const strengthIn = async (error, ...files) =>
      (await ofRuns(runOf(files.map((file) => resultOf("it", error, file))))).groups;
    const refused = odd("Connection refused");
    expect(await strengthIn(refused, "a.py", "a.py")).toMatchObject([{ strength: "moderate" }]);
    expect(await strengthIn(refused, "a.py", "b.py")).toMatchObject([
      { strength: "strong", evidence: [{}, { text: "It is the same in 2 files." }] },
    ]);
    expect(await strengthIn(odd("No"), "a.py", "b.py")).toMatchObject([{ strength: "weak" }]);
  });

  test("goes by the attempt that left the most", async () => {
    const page = {
      isTraced: true,
      exceptions: ["Boom"],
      consoleErrors: [],
      requests: [],
      usedLocators: [],
      elements: [],
    };
    const [bare, told] = [resultOf("it", "failed"), resultOf("it", MISSPELT)];
    const causeOf = async (...attempts) =>
      (await ofRuns(...attempts.map((it) => runOf([it])))).groups[0];
    expect((await causeOf(bare)).tests[0].message).toBe("Error: The runner gave no reason.");
    expect((await causeOf(bare, told)).cause).toBe("broken-test");
    expect((await causeOf(told, { ...told, page })).cause).toBe("page-exception");
  });

  test("counts an error outside any test once", async () => {
    const run = runOf([], {
      uncollected: [{ file: TESTS, error: MISSPELT }],
      strayErrors: [odd("No")],
    });
    expect(await ofRuns(run, run)).toMatchObject({
      groups: [{ tests: [{ file: TESTS, titles: [] }] }, { tests: [{ file: "" }] }],
      gaps: [],
    });
  });

  test("says when nothing ran", async () => {
    expect((await analyzed(running({ test_a: "skipped" }))).gaps).toEqual(["No test ran."]);
    expect((await analyzed(running({ test_a: "skipped", test_b: "passed" }))).gaps).toEqual([]);
    await expect(analyzed([])).rejects.toThrow(/^No tests of pytest/);
  });

  test.each([
    [{}, { commit: BASE, isDirty: false }],
    [{ after: { "web/test-results/a.txt": "" } }, { isDirty: false }],
    [{ after: { "test-results/a.txt": "", "a.txt": "" } }, { isDirty: true }],
    [
      { after: { "a.txt": "" }, headCommit: "1".repeat(40) },
      { commit: "1".repeat(40), isDirty: false },
    ],
  ])("of %j is of the code %j", async (change, state) => {
    expect(await analyzed(running({}), change)).toMatchObject(state);
  });
});

describe("an analysis of reports", () => {
  const report = (inside) =>
    `<testsuite><testcase classname="tests.test_fees" name="test_a">${inside}</testcase></testsuite>`;

  test("joins them, reads their traces, and does not count them as changes", async () => {
    const { root } = sampleProject({
      "a.xml": report("<failure>No</failure><system-out>[[ATTACHMENT|trace.zip]]</system-out>"),
      "b.xml": report(""),
    });
    const thrown = { type: "event", method: "pageError", params: { error: {} } };
    writeFileSync(join(root, "trace.zip"), zipOf({ "0.trace": JSON.stringify(thrown) }));
    const reports = ["a.xml", "b.xml"].map((name) => join(root, name));
    expect(await analyzed([], { root, reports, after: { "a.xml": "" } })).toMatchObject({
      origin: { kind: "reports", names: reports },
      isDirty: false,
      flaky: [{ file: TESTS, summary: "The page threw an exception." }],
      gaps: [],
    });
  });

  test("refuses what is absent, a folder or too large", async () => {
    const { root } = sampleProject({ large: "", "folder/a": "" });
    truncateSync(join(root, "large"), MAX_REPORT_BYTES + 1);
    const read = (name) => analyzed([], { reports: [join(root, name)] });
    await expect(read("absent")).rejects.toThrow("absent does not exist.");
    await expect(read("folder")).rejects.toThrow("folder is a folder, not a file.");
    await expect(read("large")).rejects.toThrow("large is larger than 100 MB.");
  });

  test.each(["<é/>", "\uFEFF<é/>"])("reads %j in UTF-8, and in UTF-16 either way round", (text) => {
    const wide = () => Buffer.from(text, "utf16le");
    expect([Buffer.from(text), wide(), wide().swap16()].map(decodeSaved)).toEqual(
      Array(3).fill("<é/>"),
    );
  });
});

describe("a stored analysis", () => {
  const at = (second) => new Date(second * 1_000).toISOString();

  test("is used if it is the newest whole one of exactly that commit", async () => {
    const { root } = sampleProject({});
    expect(await latestAnalysis(root, BASE)).toBeUndefined();
    const analysis = await analyzed(running({ test_a: MISSPELT }));
    const states = [{}, {}, { isDirty: true }, { commit: "1".repeat(40) }, { commit: null }, {}];
    const paths = [];
    for (const [second, state] of states.entries())
      paths.push(await storeAnalysis(root, { ...analysis, createdAt: at(second), ...state }));
    writeFileSync(join(root, paths.at(-1)), "{");
    expect(await latestAnalysis(root, BASE)).toEqual({
      analysis: { ...analysis, createdAt: at(1) },
      path: paths[1],
    });
    expect((await readAnalysis(join(root, paths[2]))).isDirty).toBe(true);
    expect(readFileSync(join(root, ".proctor/.gitignore"), "utf8")).toContain("*");
  });

  test("is one of the last 50, and other files are left alone", async () => {
    const { root } = sampleProject({});
    const folder = join(root, ANALYSIS_FOLDER);
    mkdirSync(folder, { recursive: true });
    const old = Array.from(
      { length: 50 },
      (_, second) => `19700101T0000${second + 10}000Z-none.json`,
    );
    for (const name of ["0-notes.json", ...old]) writeFileSync(join(folder, name), "");
    await storeAnalysis(root, await analyzed(running({})));
    expect(readdirSync(folder).sort().slice(0, -1)).toEqual(["0-notes.json", ...old.slice(1)]);
  });

  test.each([
    [" ", "is empty."],
    ["{", "is not JSON, or was cut short."],
    [" <testsuite/>", "is XML, not an analysis."],
    ['{"suites":[]}', "is a test runner's report, not an analysis."],
    ['{"testResults":[]}', "is a test runner's report, not an analysis."],
    [`{"format":${ANALYSIS_FORMAT + 1}}`, "was written by a newer Proctor."],
    [`{"format":${ANALYSIS_FORMAT}}`, "is not an analysis (createdAt: "],
    ["7", "is not an analysis (its top: "],
  ])("is not %j, which %s", (text, why) => {
    expect(() => parseAnalysis(text, "a.json")).toThrow(`a.json ${why}`);
  });
});

describe("a model's opinion", () => {
  const redact = (text) => text.replaceAll("hunter2", "[removed]");
  const refined = async (outcomes, ...replies) => {
    const { models, prompts } = scriptedModels(replies);
    const analysis = await analyzed(running(outcomes));
    return {
      analysis,
      prompts,
      ...(await refineAnalysis(analysis, { models, model: "m", redact })),
    };
  };

  test("may blame the environment, but not the test, and is asked only of unknown owners", async () => {
    const opinions = [
      { failure: "1", owner: " Environment", why: "No key." },
      { failure: 2, owner: "test", why: "Typo." },
      { failure: 3, owner: "unknown", why: "Odd." },
      { failure: 9, owner: "application", why: "None such." },
    ];
    const { analysis, groups, model, prompts } = await refined(
      { test_known: WRONG_VALUE, a: odd("hunter2"), b: odd("B"), c: odd("C"), d: odd("D") },
      "It is the test.",
      `Here:\n${JSON.stringify(opinions)}\nDone.`,
    );
    const opinionOn = ({ evidence }) => evidence.find(({ source }) => source === "model")?.text;
    expect(groups.map((group) => [group.owner, opinionOn(group)])).toEqual([
      ["application", undefined],
      ["environment", "A model blames the environment: No key."],
      ["unknown", "A model blames the test: Typo."],
      ["unknown", "A model cannot tell: Odd."],
      ["unknown", undefined],
    ]);
    expect(groups[1].evidence).toMatchObject([...analysis.groups[1].evidence, {}]);
    expect([model, prompts[0]]).toEqual(["m", evidenceFor(analysis, redact)]);
    expect(prompts[0]).toMatch(
      /^Failure 1\nIt failed with TypeError.\n`\[removed\]`[^]*Tests: .*\ba\n[^]*TypeError: \[removed\]/,
    );
    expect(prompts[0]).not.toMatch(/hunter2|test_known/);
  });

  test("is not asked for where every owner is known", async () => {
    const { model, prompts } = await refined({ test_a: WRONG_VALUE });
    expect([model, prompts]).toEqual([undefined, []]);
  });

  test("is asked of twenty groups at most", async () => {
    const failures = Array.from({ length: 21 }, (_, at) => [`test_${at}`, odd("a".repeat(at))]);
    const { prompts } = await refined(Object.fromEntries(failures), "[]");
    expect(prompts[0].match(/^Failure \d+/gm)).toHaveLength(20);
  });
});
