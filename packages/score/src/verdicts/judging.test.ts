import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseConfig } from "@proctor/core";
import { describe, expect, test } from "vitest";
import { mapReach } from "../baseline/map-reach.ts";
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

    def also_checked():
        return True

    def unchecked():
        return True

    def shared():
        return True

    def unreached():
        return True
  `,
  "test_sums.py": `
    import sums

    def test_lax():
        sums.unchecked()
        sums.shared()

    def test_strict():
        assert sums.checked() and sums.also_checked() and sums.shared() and sums.ON

    def test_other():
        pass
  `,
};

test("a failure is a catch only once the same tests pass with no fault", async () => {
  await withScriptedSuite(FILES, ({ bench, script, ran }) =>
    withLanes(bench, 1, async (lanes) => {
      const warm = await startRunners(bench, lanes);
      const open = new Set(bench.siteOf.values());
      const [facts] = (await runBaseline(bench, lanes, { warm, open })).baseline.facts;
      let baseline;

      /** Such as "Survived: lax lax": the verdicts in these functions, and the tests run to reach them. */
      async function judged(names, scripts, { isSlow = false, favourite, ...known } = {}) {
        // With a long slowest run, no test is taken to be stalled on a busy machine.
        const usual = { ms: 1, slowestMs: 60_000, replayable: false };
        const tests = facts.tests.map((it) => ({ ...it, ...usual, ...known, ...known[it.name] }));
        baseline = { ...mapReach([{ ...facts, tests }], bench), isSlow };
        const faults = names.split(" ").map((name) => faultsIn(bench, name)[0]);
        const history = new KillerHistory();
        for (const each of baseline.tests.values())
          if (each.name === favourite) history.add(faults[0], each);
        const verdicts = new Map();
        script(scripts);
        await new WarmJudge(bench, baseline, history, (fault, { killer, reason, status }) => {
          verdicts.set(fault, killer ? "Caught" : (reason ?? status));
        }).judge(faults, lanes);
        return `${faults.map((it) => verdicts.get(it)).join(" ")}: ${ran()}`;
      }
      const lax = (count) => " lax".repeat(count);
      const strict = (count) => " strict".repeat(count);
      const UNDECIDED = "Only a flaky test reaches it";

      // At a glance: it fails, passes without the fault, and fails again. A pass proves nothing.
      const glance = { replayable: true };
      expect(await judged("checked", {}, glance)).toBe(`Caught:${strict(3)}`);
      expect(await judged("shared", {}, glance)).toBe(`Caught: lax${strict(3)}`);
      expect(await judged("unchecked", {}, glance)).toBe(`Survived:${lax(2)}`);
      expect(await judged("unchecked", { lax: "fpp" }, glance)).toBe(`Survived:${lax(4)}`);
      // A test that has misled two glances gets no third.
      const thrice = "unchecked unchecked unchecked";
      expect(await judged(thrice, { lax: "ffpffp" }, glance)).toBe(
        `Survived Survived Survived:${lax(7)}`,
      );

      // On newly loaded code: one control serves every fault, and a failed one starts afresh.
      expect(await judged("checked also_checked", {})).toBe(`Caught Caught:${strict(3)}`);
      expect(await judged("unreached", {})).toBe("NoCoverage: ");
      expect(await judged("unchecked", { lax: "ff" })).toBe(`Survived:${lax(4)}`);
      expect(await judged("checked", { strict: "pf" })).toBe(`Caught:${strict(4)}`);

      // The control has the tests that ran first, unless it is quicker to show that they play no part.
      expect(await judged("shared", {})).toBe("Caught: lax strict lax strict");
      const slowFirst = { favourite: "test_lax", test_lax: { ms: 40 } };
      expect(await judged("shared", {}, slowFirst)).toBe(`Caught: lax${strict(3)}`);
      const inOrder = { passesReversed: false };
      expect(await judged("checked", {}, inOrder)).toBe("Caught: lax strict lax strict other");
      const slowLast = { ...inOrder, test_other: { ms: 1000 } };
      expect(await judged("checked", {}, slowLast)).toBe("Caught: lax strict lax strict");

      // In a slow suite a test's first catch is repeated twice, and its later ones once.
      const slow = { isSlow: true };
      expect(await judged("checked also_checked", {}, slow)).toBe(`Caught Caught:${strict(6)}`);
      expect(await judged("shared", {}, slow)).toBe(`Caught: lax${strict(4)}`);
      expect(await judged("unchecked", { lax: "fpfppf" }, slow)).toBe(`${UNDECIDED}:${lax(6)}`);
      expect(await judged("checked", {}, { flaky: true })).toBe(`${UNDECIDED}: `);
      // What a test caught is judged again once it proves flaky.
      expect(await judged("unchecked unchecked", { lax: "fpfffppf" }, slow)).toBe(
        `${UNDECIDED} ${UNDECIDED}:${lax(8)}`,
      );

      // A test that fails with no fault, even in a new runner, is then run with its file.
      expect(await judged("unchecked", { lax: "ffff" })).toBe(`Survived:${lax(5)} strict other`);
      expect(baseline.groups).toMatchObject([
        { orderMatters: false, files: [{ orderMatters: true }] },
      ]);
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
  async function confirmed(command, statuses, known = {}, adapt = () => ({})) {
    const { root } = sampleProject({ "flags.js": "a = true;\nb = true;\nc = true;\n" });
    const { signal } = new AbortController();
    const config = parseConfig(`test: ${command}`);
    const verdicts = [];
    await forEachSuite({ root, config, files: [], onProgress() {}, signal }, async ({ bench }) => {
      const first = (record) => ({
        judge: async (faults) => faults.forEach((it, at) => record(it, { status: statuses[at] })),
      });
      const baseline = baselineOf(groupFacts([testFacts("a#0", known)]));
      const judge = new ConfirmingJudge(
        { ...bench, ...adapt(bench) },
        baseline,
        first,
        (fault, { status, reason }) => {
          verdicts[bench.siteOf.get(fault)] = reason ?? status;
        },
      );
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

  const withRunner =
    (part) =>
    ({ runner }) => ({ runner: { ...runner, ...part } });

  test.each([
    ["in a quick suite", 1, {}],
    ["in a slow suite", 2, { ms: 20_000 }],
    ["with a browser", 2, {}, withRunner({ runsAlone: true })],
    ["with services", 2, {}, () => ({ backing: { data: ["postgres"] } })],
    ["with a flaky test", 3, { flaky: true }],
    [
      "with a flaky test that the runner leaves out",
      1,
      { flaky: true },
      withRunner({ leavesOutTests: true }),
    ],
  ])("%s takes %i failures running for a catch", async (_, failures, known, adapt) => {
    const log = join(sampleProject({}).root, "log");
    const command = `grep -q 'a = true' flags.js || ! echo >> '${log}'`;
    const [verdict] = await confirmed(command, ["Survived", "Killed", "Killed"], known, adapt);
    expect([verdict, readFileSync(log).length]).toEqual(["Killed", failures]);
  });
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
