import { RunFailure } from "@proctor/core";
import { sampleProject } from "@proctor/score/testing";
import { describe, expect, test } from "vitest";
import { withChange } from "./change/with-change.ts";
import { check } from "./check.ts";
import {
  BASE,
  FEES,
  TESTS,
  edited,
  scriptedCheck,
  verdictsOf,
} from "./testing/fixtures/scripted-check.ts";
import { PASSING, WRONG_VALUE, running } from "./testing/fixtures/scripted-check.ts";
import { memoryChange, memorySnapshot } from "./testing/memory-change.ts";

const OTHER_INPUT = edited(TESTS, "fee(20)", "fee(49)");
const LOOSENED = edited(TESTS, "== 5", "> 0");
const OUT_OF_TIME = new RunFailure({
  kind: "limit-reached",
  message: "Time is up.",
  details: ["One.", "Two.", "Three.", "Four."],
  advice: "Try less.",
});

describe("the gates", () => {
  test("all pass, in their order, for a harmless change", async () => {
    const { verdict, base, gates, findings } = await scriptedCheck({ after: OTHER_INPUT });
    expect({ verdict, base, findings }).toEqual({ verdict: "passed", base: BASE, findings: [] });
    expect(gates.map(({ name, summary }) => `${name}: ${summary}`)).toEqual([
      "scope: any path may change",
      "policy: 1 changed test in 1 changed file",
      "ownership: 0 of 1 touched test failed before the change",
      "validation: 1 test run 3 times, and 0 static checks",
      "strength: no passing test that was touched reaches an unchanged line with a fault to plant",
    ]);
  });

  test.each([
    [["scope"], { scope: "passed" }],
    [["policy", "scope"], { scope: "passed", policy: "failed" }],
  ])("%j run nothing, and ask nothing", async (gates, verdicts) => {
    const approveCommands = () => expect.unreachable();
    const report = await scriptedCheck({ after: LOOSENED, gates, approveCommands });
    expect([verdictsOf(report), report.asked]).toEqual([verdicts, []]);
  });

  test("that were not asked for are left out", async () => {
    const report = await scriptedCheck({ after: LOOSENED, gates: ["validation"] });
    expect(verdictsOf(report)).toEqual({ validation: "passed" });
  });

  test("go on after one has failed, unless told to stop early", async () => {
    const count = async (after, stopsEarly) =>
      (await scriptedCheck({ after, stopsEarly })).gates.length;
    expect(await count(LOOSENED, false)).toBe(5);
    expect(await count(LOOSENED, true)).toBe(2);
    expect(await count(OTHER_INPUT, true)).toBe(5);
  });

  test("run no test for a change that touches none", async () => {
    const report = await scriptedCheck({ after: edited("fees.py", "5\n", "6\n") });
    expect([report.verdict, report.asked]).toEqual(["passed", []]);
  });

  test("run at the places that are given", async () => {
    const patch = [{ path: "notes.txt", base64: "" }];
    const places = { base: { commit: "old" }, head: { commit: "new", patch } };
    const gates = ["ownership", "validation"];
    const { asked } = await scriptedCheck({ after: OTHER_INPUT, gates, places });
    expect(asked.map(({ place }) => place)).toEqual([places.base, places.head]);
  });
});

describe("a gate that cannot run is incomplete", () => {
  const strength = async (options) =>
    (await scriptedCheck({ after: OTHER_INPUT, ...options })).gates.at(-1);
  const notRun = (why) => ({
    name: "strength",
    verdict: "incomplete",
    summary: "not run",
    missing: [why],
  });

  test("with no workspace", async () => {
    expect(await strength({ open: undefined })).toEqual(notRun("The tests were not run."));
    expect(await strength({ open: undefined, whyNotRun: "No minutes." })).toEqual(
      notRun("No minutes."),
    );
  });

  test("when a workspace fails, or time runs out", async () => {
    const why = notRun("Time is up. One. Two. Three. Try less.");
    expect(await strength({ open: () => Promise.reject(OUT_OF_TIME) })).toEqual(why);
    expect(await strength({ signal: AbortSignal.abort(OUT_OF_TIME) })).toEqual(why);
  });

  test("but any other error, and a cancelling, is thrown", async () => {
    const error = new Error("Stop.");
    await expect(strength({ open: () => Promise.reject(error) })).rejects.toBe(error);
    await expect(strength({ signal: AbortSignal.abort(error) })).rejects.toBe(error);
  });
});

describe("scope", () => {
  const outside = async (editable, after) => {
    const before = { "proctor.yaml": `check:\n  editable: ${JSON.stringify(editable)}` };
    const { findings } = await scriptedCheck({ before, after, gates: ["scope"] });
    return findings.map(({ file }) => file);
  };
  const WRITTEN = { ".env": "", "e2e/a.ts": "", "tests/.b": "", "tests/contracts/c.py": "" };

  test.each([
    [["tests"], [".env", "e2e/a.ts"]],
    [["./tests/", "e2e/*.ts"], [".env"]],
    [
      ["tests", "e2e", "!tests/contracts"],
      [".env", "tests/contracts/c.py"],
    ],
    [["!e2e"], ["e2e/a.ts"]],
    [["."], []],
  ])("%j leaves out %j", async (editable, files) => {
    expect(await outside(editable, WRITTEN)).toEqual(files);
  });

  test("holds both ends of a move to the list", async () => {
    const moved = { "fees.py": null, "tests/fees.py": FEES["fees.py"] };
    expect(await outside(["tests"], moved)).toEqual(["fees.py"]);
    expect(await outside(["fees.py"], moved)).toEqual(["tests/fees.py"]);
  });

  test("names a path anew for each content that it is given", async () => {
    const before = { "proctor.yaml": "check:\n  editable: [tests, e2e]" };
    const checked = (text) => scriptedCheck({ before, after: { a: text }, gates: ["scope"] });
    const [one, other] = [await checked("1"), await checked("2")];
    expect(one.gates).toMatchObject([{ verdict: "failed", summary: "only tests, e2e may change" }]);
    expect(one.findings).toMatchObject([
      { rule: "path-not-editable", line: 1, advice: "Put it back, and change only tests, e2e." },
    ]);
    expect(one.findings[0].id).not.toBe(other.findings[0].id);
  });

  test("is as the base has it now, and not as the change or its start has it", async () => {
    const baseTip = memorySnapshot({ "proctor.yaml": "check:\n  editable: [tests]" });
    const change = memoryChange(FEES, { "proctor.yaml": "check:\n  editable: ['**']" });
    const report = await scriptedCheck({
      change: { ...change, baseTip },
      after: {},
      gates: ["scope"],
    });
    expect(report.findings).toMatchObject([{ file: "proctor.yaml" }]);
  });
});

describe("a test whose file changed around it", () => {
  const after = { [TESTS]: `${FEES[TESTS]}\nUNUSED = 1\n` };
  const paid = (outcome) => ({ tests: running({ ...PASSING, test_paid: outcome }) });

  test.each([
    ["ends as it did", paid("passed"), paid("passed"), 0],
    ["is now skipped", paid("passed"), paid("skipped"), 1],
    ["now passes", paid(WRONG_VALUE), paid("passed"), 1],
    ["now fails", paid("passed"), paid(WRONG_VALUE), 1],
    ["came and went before", paid([WRONG_VALUE, "passed"]), paid("passed"), 0],
    ["comes and goes now", paid("passed"), paid([WRONG_VALUE, "passed"]), 0],
    ["fails, and did not load", { tests: running({ test_free: "passed" }) }, paid(WRONG_VALUE), 0],
  ])("and that %s is touched, or not", async (_, patched, head, touched) => {
    const { gates } = await scriptedCheck({ after, patched, head, gates: ["validation"] });
    expect(gates[0].summary).toMatch(new RegExp(`^${touched} tests? run`));
  });
});

describe("the commands that are shown first", () => {
  async function shown(before, after, gates) {
    const project = sampleProject({ ".gitignore": ".venv\nnode_modules\n", ...FEES, ...before });
    project.commit();
    project.write(after);
    const commands = [];
    const report = await withChange({ root: project.root }, (change) =>
      check({
        change,
        gates,
        open: () => expect.unreachable(),
        approveCommands: async (planned) => void commands.push(...planned),
        onProgress() {},
        signal: new AbortController().signal,
      }),
    );
    return { commands, verdict: report.verdict };
  }

  test("are each side's set-up, the touched files and the static checks, and a no runs none", async () => {
    const config = (setup) => ({ "proctor.yaml": `setup: ${setup}\ncheck: { static: [lint] }` });
    expect(
      await shown(config("[make a]"), { ...OTHER_INPUT, ...config("[make a, make b]") }),
    ).toEqual({
      verdict: "incomplete",
      commands: [
        { line: "make a", directory: ".", purpose: "before the tests" },
        { line: "make b", directory: ".", purpose: "before the tests" },
        {
          line: expect.stringMatching(/pytest tests\/test_fees.py$/),
          directory: ".",
          purpose:
            "on the base, and 3 times on your change, and with faults planted, then with all its tests",
        },
        { line: "lint", directory: ".", purpose: "on your change, and on the base if it fails" },
      ],
    });
  });

  test("take in the whole suite where only strength has a changed setting to try", async () => {
    const before = { "proctor.yaml": "check: { static: [lint] }" };
    const after = { "pytest.ini": "[pytest]\naddopts = -x\n" };
    expect((await shown(before, after, ["strength"])).commands).toMatchObject([
      { line: expect.stringMatching(/pytest$/) },
    ]);
  });

  test("are none, and need no yes, where nothing would run", async () => {
    const before = { "proctor.yaml": "setup: [make a]" };
    expect(await shown(before, { "notes.md": "" })).toEqual({ commands: [], verdict: "passed" });
  });
});
