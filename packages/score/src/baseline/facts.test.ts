import { describe, expect, test } from "vitest";
import {
  baselineOf,
  failureOf,
  groupFacts,
  keysOf,
  loadOf,
  pathsOf,
  runResult,
  testFacts,
} from "../fixtures/baselines.ts";
import {
  codeNeverLoaded,
  endlessSuite,
  endlessTest,
  noTests,
  redBaseline,
} from "./baseline-failures.ts";
import { actsOnLoad } from "./baseline.ts";
import { dropRedProjects } from "./drop-red-projects.ts";
import { failedTests, filesOf, passed } from "./flaky-tests.ts";
import { factsOf, withRecalled } from "./group-facts.ts";

const upTo = (count) => Array.from({ length: count }, (_, index) => `t${index}`);

describe("a group's facts", () => {
  const ran = (part, result) => runResult({ tests: [testFacts("a#0", part)], ...result });
  const survey = (part) =>
    factsOf({ name: "suite", natural: ran(), flaky: [], needsNewRunner: false, ...part });

  test("join what a test did in each of its runs", () => {
    const loads = [loadOf(null, [9])];
    const facts = survey({
      natural: ran({ ms: 20, reached: [0, 1] }, { loads, loopSteps: 4 }),
      replayed: ran({ ms: 2, reached: [0] }),
      reversed: ran({ ms: 30, reached: [0, 1, 2] }),
    });
    const test = testFacts("a#0", { ms: 2, slowestMs: 30, reached: [0, 1, 2], varying: [1, 2] });
    expect(facts).toEqual(groupFacts([test], { loads, loopSteps: 4 }));
  });

  test("take nothing for shared state where a flaky test stopped short", () => {
    const part = { natural: ran({ reached: [0, 1] }), reversed: ran({ reached: [0] }) };
    expect(survey({ ...part, flaky: ["a#0"] }).tests).toMatchObject([{ flaky: true, varying: [] }]);
  });

  test.each([
    ["was not made", undefined, false, true],
    ["crashed", ran({}, { ending: "crashed" }), false, true],
    ["failed in that test", ran({}, { failures: [failureOf("a#0")] }), false, false],
    ["failed outside any test", ran({}, { failures: [failureOf(null)] }), false, false],
    ["failed in another test", ran({}, { failures: [failureOf("a#1")] }), true, false],
  ])("trust a test no further than a second run that %s", (_, run, passes, orderMatters) => {
    expect(survey({ replayed: run, reversed: run })).toMatchObject({
      orderMatters,
      tests: [{ replayable: passes, passesReversed: passes }],
    });
  });

  test("have no order to keep where there is no test", () => {
    expect(survey({ natural: runResult() }).orderMatters).toBe(false);
  });

  test("put recalled tests back in their places among those just run", () => {
    const of = (keys, part) =>
      groupFacts(
        keys.map((key) => testFacts(key)),
        part,
      );
    const fresh = of(["a1#2", "b1#0"], { loopSteps: 1, needsNewRunner: true });
    const all = withRecalled(
      fresh,
      of(["b1#1", "a1#10", "a1#1"], { loopSteps: 5, entangled: ["b1"] }),
    );
    expect(keysOf(all.tests)).toEqual(["a1#1", "a1#2", "a1#10", "b1#0", "b1#1"]);
    expect(all).toMatchObject({ loopSteps: 5, entangled: ["b1"], needsNewRunner: true });
    expect(withRecalled(fresh, undefined)).toBe(fresh);
  });
});

describe("a baseline", () => {
  test("knows which tests, files and groups reach each site", () => {
    const tests = [
      testFacts("a#0", { reached: [0, 1, 2], varying: [1] }),
      testFacts("a#1", { reached: [0] }),
      testFacts("b#0", { reached: [0] }),
    ];
    const loads = [loadOf(null, [3], { ms: 9, beyondReload: true }), loadOf("b", [2])];
    const { reach, groups } = baselineOf(
      groupFacts(tests, { loads, entangled: ["b", "gone"] }),
      groupFacts([]),
    );
    const sites = [0, 1, 2, 3].map((site) => reach.get(site));
    expect(sites.map((it) => keysOf(it.tests))).toEqual([
      ["a#0", "a#1", "b#0"],
      ["a#0"],
      ["a#0"],
      [],
    ]);
    expect(sites.map((it) => it.statefulIn.size)).toEqual([0, 1, 0, 0]);
    expect(sites.map((it) => pathsOf(it.loadedByFiles))).toEqual([[], [], ["b"], []]);
    expect(sites.map(actsOnLoad)).toEqual([false, false, true, true]);
    expect(sites.map((it) => it.beyondReload)).toEqual([false, false, false, true]);
    expect(groups).toMatchObject([{ loadMs: 9, entangled: [{ path: "b" }] }]);
    expect(groups[0].files.map(({ closeness }) => Object.fromEntries(closeness))).toEqual([
      { "near.py": 2, "far.py": 1 },
      { "near.py": 1 },
    ]);
  });

  test("keeps a file in order for a test that fails in reverse, but not for a skipped one", () => {
    const { groups } = baselineOf(
      groupFacts([
        testFacts("a#0", { passesReversed: false }),
        testFacts("a#1"),
        testFacts("b#0", { passesReversed: false, skipped: true }),
      ]),
    );
    expect(groups[0].files.map(({ orderMatters }) => orderMatters)).toEqual([true, false]);
  });

  test.each([
    [{ ms: 9_998 }, false],
    [{ ms: 9_999 }, true],
    [{ isRecalled: true }, true],
  ])("with 10,001 ms of other work and a test with %j is slow: %s", (part, expected) => {
    const loads = [loadOf(null, [], { ms: 10_000 })];
    expect(
      baselineOf(groupFacts([testFacts("a#0", part), testFacts("a#1")], { loads })).isSlow,
    ).toBe(expected);
  });
});

test("a run has passed only if it finished with no failure", () => {
  const runs = [{}, { ending: "crashed" }, { failures: [failureOf("a#0")] }];
  expect(runs.map((part) => passed(runResult(part)))).toEqual([true, false, false]);
});

test("failures may be put down to flaky tests only when they are few, and each is a test's", () => {
  const failing = (keys, part) =>
    failedTests(runResult({ failures: keys.map((key) => failureOf(key)), ...part }));
  expect(failing([...upTo(10), "t0"])).toEqual(upTo(10));
  expect(failing(upTo(11))).toBeUndefined();
  expect(failing(["t0", null])).toBeUndefined();
  expect(failing(["t0"], { ending: "deadline" })).toBeUndefined();
  const tests = ["a#0", "a#1", "b#0"].map((key) => testFacts(key));
  expect(filesOf({ tests }, ["a#0", "a#1"])).toEqual(["a"]);
});

describe("a failure", () => {
  const bench = {
    directory: ".",
    runner: { commandLine: "pytest" },
    testTimeoutMs: 2000,
    suiteTimeoutMs: 30_000,
    files: new Map(upTo(11).map((path) => [path, {}])),
  };

  test("of red tests names each once, and the command that shows it", () => {
    const failures = [failureOf("t0"), failureOf("t0"), failureOf("t1", "x".repeat(400))];
    expect(redBaseline({ ...bench, directory: "api" }, failures, "printed").failure).toEqual({
      kind: "red-baseline",
      message: "Your tests fail before any fault is planted, so there is nothing to score.",
      details: ["t0: no", `t1: ${"x".repeat(299)}…`],
      advice: "Make them pass, then score again. To see the same failure: cd api && pytest",
      log: "printed",
    });
  });

  test("of many red tests lists ten, and counts the rest", () => {
    const beyondTen = (count) =>
      redBaseline(
        bench,
        upTo(count).map((key) => failureOf(key, key)),
        "",
      ).failure.details.slice(9);
    expect([10, 11].map(beyondTen)).toEqual([["t9: t9"], ["t9: t9", "and 1 more"]]);
  });

  test.each(["ModuleNotFoundError: a", "Cannot find package 'a'", "Failed to resolve import a"])(
    "that says %j advises an install",
    (message) => {
      const { advice } = redBaseline(
        bench,
        [failureOf("t0"), failureOf("t1", message)],
        "",
      ).failure;
      expect(advice).toBe(
        "Install what is missing, or set `install:` in proctor.yaml. To see the same failure: pytest",
      );
    },
  );

  test.each([
    [endlessTest(bench, "t0", "printed"), "A test did not end within 2 seconds", ["t0"]],
    [
      endlessTest(bench, undefined, "printed"),
      "Loading the tests did not end within 2 seconds",
      [],
    ],
    [endlessSuite(bench, "printed"), "Your tests did not end within 30 seconds", []],
  ])(
    "to end says what did not, and which setting allows more (%#)",
    ({ failure }, message, details) => {
      expect({ details: [], ...failure }).toEqual({
        kind: "endless-test",
        message: `${message}, with no fault planted.`,
        details,
        advice: expect.stringMatching(/`score.testTimeout`.*: pytest$/),
        log: "printed",
      });
    },
  );

  test("to load the code, or to find tests, names the setting that mends it", () => {
    expect(codeNeverLoaded(bench).failure).toMatchObject({
      kind: "code-never-loaded",
      message: expect.stringContaining("without running any of the code"),
      details: upTo(10),
      advice: expect.stringContaining("`score.paths`"),
    });
    expect(noTests(["why"]).failure).toMatchObject({
      kind: "no-tests",
      message: expect.stringContaining("No tests were found"),
      details: ["why"],
      advice: expect.stringContaining("`test:`"),
    });
  });
});

describe("under one runner, a red test file", () => {
  const projects = ["web/libs", "web/libs/a", "web/apps"].map((directory) => ({ directory }));
  const bench = { directory: "web", projects, runner: { keepsState: true, commandLine: "vitest" } };
  const red = (name, part) => ({
    name,
    result: runResult(part),
    failures: [failureOf(name)],
    output: name,
  });

  test("costs only the innermost project around it, and puts what it reaches in doubt", () => {
    const { failures, reached } = dropRedProjects(bench, [
      red("libs/a/one.test.js", { tests: [testFacts("one#0", { reached: [1] })] }),
      red("named group", { loads: [loadOf("libs/a/two.test.js", [2])] }),
    ]);
    expect([...failures]).toMatchObject([
      [
        projects[1],
        { details: ["libs/a/one.test.js: no", "named group: no"], log: "libs/a/one.test.js" },
      ],
    ]);
    expect(reached).toEqual(new Set([1, 2]));
  });

  test("costs all where it is in no project, none is left, or all tests share a process", () => {
    expect(dropRedProjects(bench, [red("top.test.js")])).toBeUndefined();
    expect(
      dropRedProjects(
        bench,
        ["libs/x", "libs/a/x", "apps/x"].map((it) => red(it)),
      ),
    ).toBeUndefined();
    expect(
      dropRedProjects({ ...bench, runner: { keepsState: false } }, [red("apps/x")]),
    ).toBeUndefined();
  });
});
