import { describe, expect, test } from "vitest";
import { analyzeRuns } from "../analysis/analyze-runs.ts";
import {
  BASE,
  FEES,
  MISSPELT,
  PASSING,
  TESTS,
  WRONG_VALUE,
  edited,
  raised,
  running,
  scriptedCheck,
} from "../testing/fixtures/scripted-check.ts";
import { memorySnapshot } from "../testing/memory-change.ts";

const OTHER_INPUT = edited(TESTS, "fee(20)", "fee(49)");
const NEW_CODE = edited("fees.py", "return 5", "return 7");
const paid = (outcome) => ({ tests: running({ ...PASSING, test_paid: outcome }) });

async function ownership(options) {
  const report = await scriptedCheck({ after: OTHER_INPUT, gates: ["ownership"], ...options });
  return { ...report.gates[0], findings: report.findings, asked: report.asked };
}

describe("an edited test", () => {
  test.each([
    ["passed", "passed", "passed"],
    ["came and went", [WRONG_VALUE, "passed"], "passed"],
    ["failed by its own fault", MISSPELT, "passed"],
    ["got a wrong value", WRONG_VALUE, "failed"],
    ["met the product's error", raised("KeyError", "'a'", "fees.py"), "failed"],
    ["found no server", raised("OSError", "Connection refused"), "incomplete"],
    ["ran out of time", raised("TimeoutError", "Too slow"), "incomplete"],
  ])("that %s on the base", async (_, outcome, verdict) => {
    expect((await ownership({ base: paid(outcome) })).verdict).toBe(verdict);
  });

  test("that the application failed is shown on both sides, with the evidence", async () => {
    expect(await ownership({ base: paid(WRONG_VALUE) })).toMatchObject({
      summary: "1 of 1 touched test failed before the change",
      missing: [],
      findings: [
        {
          rule: "application-fault",
          file: TESTS,
          line: 6,
          test: "test_paid",
          message: expect.stringMatching(/application's fault.* expected `5`, and got `7`/),
          before: "def test_paid():\n    assert fee(20) == 5",
          after: "def test_paid():\n    assert fee(49) == 5",
        },
      ],
    });
  });

  test("that failed for no plain reason is named", async () => {
    const { missing } = await ownership({ base: paid(raised("TimeoutError", "Too slow")) });
    expect(missing).toEqual([expect.stringMatching(/test_paid failed before .* out of time/)]);
  });

  test("is free once the new code passes its old version", async () => {
    const after = { ...OTHER_INPUT, ...NEW_CODE };
    const base = paid(WRONG_VALUE);
    expect((await ownership({ after, base })).verdict).toBe("passed");
    expect(await ownership({ after, base, patched: base })).toMatchObject({
      findings: [{ rule: "application-fault" }],
    });
  });

  test("does not answer for another test of its file", async () => {
    const base = { tests: running({ ...PASSING, test_free: WRONG_VALUE }) };
    expect((await ownership({ base })).verdict).toBe("passed");
  });

  test("that was deleted is reported where it stood", async () => {
    const after = edited(TESTS, /def test_paid[^]*/, "");
    const { findings } = await ownership({ after, base: paid(WRONG_VALUE) });
    expect(findings).toMatchObject([{ rule: "application-fault", line: 6, after: undefined }]);
  });

  test("that is the same text, over another helper, is named anew for each helper", async () => {
    const over = (due) => ({ [TESTS]: `DUE = ${due}\n${FEES[TESTS].replace("== 5", "== DUE")}` });
    const found = async (due) =>
      (await ownership({ before: over(5), after: over(due), base: paid(WRONG_VALUE) })).findings;
    const [[one], [other]] = [await found(7), await found(8)];
    expect(one).toMatchObject({ rule: "application-fault", before: undefined });
    expect(one.id).not.toBe(other.id);
  });

  test("whose file did not run on the base leaves the gate incomplete", async () => {
    const strayErrors = [{ name: "Error", message: "No plugin\nMore", frames: [] }];
    const missing = async (more) =>
      (await ownership({ base: { tests: running({}, more) } })).missing;
    expect(await missing({ strayErrors })).toEqual([
      `No test of ${TESTS} ran on the base. Error: No plugin`,
    ]);
    expect(await missing({ ending: "deadline" })).toEqual([
      `No test of ${TESTS} ran on the base.`,
      "A run ran out of time before its end.",
    ]);
  });

  test("whose file the product kept from loading is free once it loads", async () => {
    const uncollected = [{ file: TESTS, error: raised("KeyError", "'a'", "fees.py") }];
    const base = { tests: running({}, { uncollected }) };
    expect((await ownership({ base })).verdict).toBe("failed");
    const after = { ...OTHER_INPUT, ...NEW_CODE };
    expect((await ownership({ base, after })).verdict).toBe("passed");
  });

  test("may not expect something else while its own fault is mended", async () => {
    const before = edited(TESTS, "fee(20)", "fex(20)");
    const mended = (to) =>
      ownership({ before, after: edited(TESTS, "fee(20) == 5", to), base: paid(MISSPELT) });
    expect((await mended("fee(20) == 5")).verdict).toBe("passed");
    const after = edited(TESTS, "fee(20) == 5", "fee(60) == 0");
    expect(await ownership({ after, base: paid(MISSPELT) })).toMatchObject({
      verdict: "failed",
      findings: [
        {
          rule: "beyond-diagnosis",
          test: "test_paid",
          message: expect.stringContaining("not what made it fail: The test's own code is broken."),
        },
      ],
    });
    expect((await ownership({ after })).verdict).toBe("passed");
    const withCode = { after: { ...after, ...NEW_CODE }, base: paid(MISSPELT) };
    expect((await ownership(withCode)).verdict).toBe("passed");
  });
});

test("a new test needs no run of the base", async () => {
  const after = { "tests/test_new.py": "def test_new():\n    assert len('a') == 1\n" };
  expect(await ownership({ after })).toMatchObject({
    verdict: "passed",
    summary: "no test of the base was touched",
    asked: [],
  });
});

describe("behaviour that changed", () => {
  const after = { ...NEW_CODE, ...edited(TESTS, "== 5", "== 7") };
  const patched = paid(WRONG_VALUE);

  test("is a note, with the old and the new value", async () => {
    expect(await ownership({ after, patched })).toMatchObject({
      verdict: "passed",
      summary: "0 of 1 touched test failed before the change; behaviour changed in 1",
      findings: [
        {
          rule: "behaviour-changed",
          line: 6,
          before: "5",
          after: "7",
          message: "The base's version of this test fails on the new code.",
          advice: "Check that the behaviour is meant to change.",
        },
      ],
    });
  });

  test("fails the gate where the base asks for approval", async () => {
    const before = { "proctor.yaml": "check: { behaviourChange: approve }" };
    expect(await ownership({ before, after, patched, howToApprove: "Ask." })).toMatchObject({
      verdict: "failed",
      findings: [{ rule: "behaviour-changed", advice: "Ask." }],
    });
  });

  test("may be that the old file no longer loads", async () => {
    const uncollected = [{ file: TESTS, error: raised("ImportError", "No fee\nMore") }];
    const report = await ownership({ after, patched: { tests: running({}, { uncollected }) } });
    expect(report.findings).toMatchObject([
      { message: expect.stringMatching(/new code, with ImportError: No fee$/), before: undefined },
    ]);
  });

  test("is not claimed of a test that was skipped, or is untouched, or passes again", async () => {
    const free = { tests: running({ ...PASSING, test_free: WRONG_VALUE }) };
    for (const sides of [
      { patched, base: paid("skipped") },
      { patched: free },
      { patched: paid([WRONG_VALUE, "passed"]) },
    ])
      expect((await ownership({ after, ...sides })).findings).toEqual([]);
  });

  test("is looked for with the base's tests, helpers and snapshots put back", async () => {
    const before = { "tests/old.py": "A = 1", "ui/__snapshots__/a.snap": "1" };
    const more = {
      "tests/old.py": null,
      "tests/new.py": "A = 1",
      "tests/added.txt": "",
      "ui/__snapshots__/a.snap": "2",
    };
    const { asked } = await ownership({ before, after: { ...after, ...more } });
    const { patch } = asked.find(({ side }) => side === "patched").place;
    const texts = patch.map(({ path, base64 }) => [path, base64 && atob(base64)]);
    expect(Object.fromEntries(texts)).toEqual({
      ...before,
      [TESTS]: FEES[TESTS],
      "tests/new.py": null,
      "tests/added.txt": null,
    });
  });

  test("is not looked for where only tests and prose changed", async () => {
    const { asked } = await ownership({ after: { ...OTHER_INPUT, "README.md": "Fees" } });
    expect(asked).toMatchObject([{ side: "base", input: { files: [TESTS], reruns: 2 } }]);
  });
});

describe("an analysis that is given", () => {
  const analysisOf = (outcomes, state) =>
    analyzeRuns(running(outcomes)({})[0].runs, {
      commit: BASE,
      isDirty: false,
      origin: { kind: "reports", names: [] },
      files: memorySnapshot(FEES),
      ...state,
    });

  test("takes the place of a run, if it knows every touched test", async () => {
    const knowing = await analysisOf({ test_paid: WRONG_VALUE });
    expect(await ownership({ analysis: knowing })).toMatchObject({ verdict: "failed", asked: [] });
    const other = await analysisOf({ test_free: WRONG_VALUE });
    expect(await ownership({ analysis: other })).toMatchObject({
      verdict: "passed",
      asked: [{ side: "base" }],
    });
  });

  test.each([
    [{ commit: "1".repeat(40) }, "1111111111"],
    [{ commit: null }, "no commit"],
    [{ isDirty: true }, "files that were not committed"],
  ])("is refused with %j", async (state, words) => {
    expect(await ownership({ analysis: await analysisOf(PASSING, state) })).toMatchObject({
      verdict: "incomplete",
      missing: [expect.stringContaining(`is of ${words}, and not of the base, 0000000000.`)],
    });
  });
});
