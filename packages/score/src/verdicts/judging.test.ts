import { parseConfig } from "@proctor/core";
import { describe, expect, test } from "vitest";
import { runBaseline, startRunners } from "../baseline/run-baseline.ts";
import { baselineOf, groupFacts, loadOf, testFacts } from "../fixtures/baselines.ts";
import { faultsIn } from "../fixtures/benches.ts";
import { withScriptedSuite } from "../fixtures/scripted-suite.ts";
import { withLanes } from "../lanes/with-lanes.ts";
import { forEachSuite } from "../open-suites.ts";
import { sampleProject } from "../testing/sample-project.ts";
import { withWarmTests } from "../warm-tests.ts";
import { ConfirmingJudge } from "./confirming-judge.ts";
import { freshStarts } from "./fresh-starts.ts";
import { KillerHistory } from "./killer-history.ts";
import { WarmJudge } from "./warm-judge.ts";

const FILES = {
  "sums.py": `
    ON = True

    def checked():
        return True

    def unchecked():
        return True

    def unreached():
        return True
  `,
  "test_sums.py": `
    import sums

    def test_strict():
        assert sums.checked() and sums.ON

    def test_lax():
        sums.unchecked()
  `,
};

test("a failure is a catch only once the same test passes with no fault", async () => {
  await withScriptedSuite(FILES, ({ bench, script, ran }) =>
    withLanes(bench, 1, async (lanes) => {
      const warm = await startRunners(bench, lanes);
      const { baseline } = await runBaseline(bench, lanes, {
        warm,
        open: new Set(bench.siteOf.values()),
      });
      /** One fault's verdict, from a judge that knows only this of the tests. */
      async function judged(name, scripts, { isSlow = false, ...known } = {}) {
        // With a long slowest run, no test is taken to be stalled on a busy machine.
        const facts = { ms: 1, slowestMs: 60_000, replayable: false, flaky: false, ...known };
        for (const each of baseline.tests.values())
          Object.assign(each, facts).file.orderMatters = false;
        let verdict;
        const record = (_, given) => (verdict = given);
        script(scripts);
        const judge = new WarmJudge(bench, { ...baseline, isSlow }, new KillerHistory(), record);
        await judge.judge(faultsIn(bench, name).slice(0, 1), lanes);
        return [verdict.killer?.name ?? verdict.reason ?? verdict.status, ran()];
      }
      const times = (count, name) => Array(count).fill(name).join(" ");

      const glance = { replayable: true };
      expect(await judged("checked", {}, glance)).toEqual(["test_strict", times(3, "strict")]);
      expect(await judged("unchecked", {}, glance)).toEqual(["Survived", times(2, "lax")]);
      expect(await judged("unchecked", { lax: "fpp" }, glance)).toEqual([
        "Survived",
        times(4, "lax"),
      ]);

      expect(await judged("checked", {})).toEqual(["test_strict", times(2, "strict")]);
      expect(await judged("unreached", {})).toEqual(["NoCoverage", ""]);
      expect(await judged("unchecked", { lax: "ff" })).toEqual(["Survived", times(4, "lax")]);
      expect(await judged("checked", { strict: "pf" })).toEqual([
        "test_strict",
        times(4, "strict"),
      ]);

      const slow = { isSlow: true };
      const undecided = "Only a flaky test reaches it";
      expect(await judged("checked", {}, slow)).toEqual(["test_strict", times(4, "strict")]);
      expect(await judged("unchecked", { lax: "fpfppf" }, slow)).toEqual([
        undecided,
        times(6, "lax"),
      ]);
      expect(await judged("checked", {}, { flaky: true })).toEqual([undecided, ""]);
    }),
  );
});

test("another engine gets verdicts from the tests that pass, and none from one that fails", async () => {
  const red = "import sums\n\ndef test_red():\n    assert not sums.unchecked()\n";
  await withScriptedSuite({ ...FILES, "test_red.py": red }, async ({ bench }) => {
    const names = ["ON", "checked", "unchecked", "unreached"];
    const faults = names.map((name) => faultsIn(bench, name)[0]);
    const verdicts = new Map();
    const reached = await withWarmTests(bench, 1, async (tests) => {
      await tests.judge(faults, 600_000, (fault, { status }) => verdicts.set(fault, status));
      return faults.map((fault) => tests.reachOf(fault)?.tests.length);
    });
    expect(reached).toEqual([0, 1, 2, undefined]);
    expect(faults.map((fault) => verdicts.get(fault))).toEqual([
      "Killed",
      "Killed",
      "Survived",
      "NoCoverage",
    ]);
  });
});

describe("confirming with the ordinary command", () => {
  /** A first judge gives the three flags these statuses. */
  async function confirmed(command, statuses, known = {}) {
    const { root } = sampleProject({ "flags.js": "a = true;\nb = true;\nc = true;\n" });
    const { signal } = new AbortController();
    const config = parseConfig(`test: ${command}`);
    const verdicts = [];
    await forEachSuite({ root, config, files: [], onProgress() {}, signal }, async ({ bench }) => {
      const first = (record) => ({
        judge: async (faults) => faults.forEach((it, at) => record(it, { status: statuses[at] })),
      });
      const baseline = baselineOf(groupFacts([testFacts("a#0", known)]));
      const judge = new ConfirmingJudge(bench, baseline, first, (fault, { status, reason }) => {
        verdicts[bench.siteOf.get(fault)] = reason ?? status;
      });
      await withLanes(bench, 1, (lanes) => judge.judge(bench.faults, lanes));
    });
    return verdicts;
  }

  test("overrules a miss that it fails with, and leaves every other verdict", async () => {
    const statuses = ["Survived", "NoCoverage", "Timeout"];
    expect(await confirmed("grep -q 'a = true' flags.js", statuses)).toEqual([
      "Killed",
      "NoCoverage",
      "Timeout",
    ]);
  });

  test("decides nothing if it fails with no fault", async () => {
    expect(await confirmed("exit 1", ["Survived", "Killed", "Killed"])).toEqual([
      "It needs the ordinary test command, which did not pass without it",
      "Killed",
      "Killed",
    ]);
  });

  test.each([
    ["a quick suite", {}, ["Killed", "Killed"]],
    ["a slow suite", { ms: 20_000 }, ["Survived", "Killed"]],
    ["a suite with a flaky test", { flaky: true }, ["Survived", "Survived"]],
  ])(
    "in %s is not misled by as many chance failures as are likely there",
    async (_, known, expected) => {
      const { root } = sampleProject({ a: "", b: "" });
      const failsFor = (name, runs) =>
        `{ grep -q '${name} = true' flags.js || { echo >> '${root}/${name}'; test $(wc -l < '${root}/${name}') -gt ${runs}; }; }`;
      const command = JSON.stringify(`${failsFor("a", 1)} && ${failsFor("b", 2)}`);
      expect(await confirmed(command, ["Survived", "Survived", "Killed"], known)).toEqual([
        ...expected,
        "Killed",
      ]);
    },
  );
});

test.each([
  [false, false, []],
  [
    false,
    true,
    [
      ["sets up", "runner"],
      ["both", "runner"],
    ],
  ],
  [
    true,
    true,
    [
      ["writes", "copy"],
      ["sets up", "runner"],
      ["both", "copy"],
    ],
  ],
])(
  "where tests leave files (%s) and packages stay loaded (%s), misses get a fresh start in %j",
  (leftovers, keepsPackages, expected) => {
    const setsUp = 'import dayjs from "dayjs";\ndayjs.extend(utc);';
    const texts = {
      plain: "a + b",
      writes: "save(a)",
      "sets up": setsUp,
      both: `${setsUp} save(a)`,
    };
    const files = new Map(
      Object.entries(texts).map(([path, text]) => [path, { source: { path, text } }]),
    );
    const all = [false, leftovers].map((it) => ({ hasLeftovers: () => it }));
    const starts = freshStarts({ files, runner: { keepsPackages } }, { all });
    expect([...starts].map(([{ path }, start]) => [path, start])).toEqual(expected);
  },
);

describe("what a miss is expected to cost", () => {
  const fault = {};
  const bench = { runner: {}, backing: { data: [] }, siteOf: new Map([[fault, 0]]) };
  const baselineWith = (own, loads = []) =>
    baselineOf(
      groupFacts([testFacts("a#0", { ms: 1, ...own }), testFacts("a#1", { ms: 20 })], {
        loads: [loadOf(null, [], { ms: 300 }), ...loads],
      }),
      groupFacts([testFacts("b#0", { ms: 4000 })]),
    );
  const warmJudge = (baseline) => new WarmJudge(bench, baseline, new KillerHistory(), () => {});

  test.each([
    ["nothing where no test reaches it", {}, [], 0],
    ["its tests and their loading", { reached: [0] }, [], 301],
    ["its whole group behind a cache", { reached: [0], varying: [0] }, [], 321],
    ["its whole group where it runs on import", {}, [loadOf(null, [0])], 321],
    ["its whole group where a test file runs it as it loads", {}, [loadOf("a", [0])], 321],
  ])("is %s", (_, own, loads, ms) => {
    expect(warmJudge(baselineWith(own, loads)).mostMs(fault)).toBe(ms);
  });

  test("grows by a new process and the whole suite when it is to be confirmed", () => {
    const baseline = baselineWith({ reached: [0] });
    const judge = new ConfirmingJudge(
      bench,
      baseline,
      () => warmJudge(baseline),
      () => {},
    );
    expect(judge.mostMs(fault)).toBe(301 + 1000 + 4321);
  });
});
