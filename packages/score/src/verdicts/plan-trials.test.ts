import { describe, expect, test } from "vitest";
import {
  baselineOf,
  groupFacts,
  keysOf,
  loadOf,
  pathsOf,
  testFacts,
} from "../fixtures/baselines.ts";
import { KillerHistory } from "./killer-history.ts";
import { planPerFile, planPerSuite } from "./plan-trials.ts";
import { selectTests } from "./select-tests.ts";

const reaching = (key, part) => testFacts(key, { reached: [0], ...part });
const faultAt = (id, line = 1, enclosing = "f", path = "near.py") => ({
  id,
  enclosing,
  file: { path },
  location: { start: { line } },
});
const FAULT = faultAt("x");

/** Such as "reload guess: a b less a#1". A file stands for all its tests, and "all" for the group. */
function sketch({ tests, files, without = [], ...trial }) {
  const how = ["glance", "reload", "guess", "stays"].filter((flag) => trial[flag]);
  const what = keysOf(tests) ?? pathsOf(files) ?? ["all"];
  const less = without.length > 0 ? ["less", ...keysOf(without)] : [];
  return [`${how.join(" ") || "run"}:`, ...what, ...less].join(" ");
}

describe("where each test file has a process of its own", () => {
  const plan = (...groups) =>
    planPerFile(baselineOf(...groups).reach.get(0), "near.py").map(sketch);

  test("all glances come before any proof, and the file closest to the source comes first", () => {
    const far = groupFacts([reaching("a#0", { reached: [0, 2] }), testFacts("a#1")]);
    const near = groupFacts([reaching("b#0", { reached: [0, 1] }), reaching("b#1")]);
    expect(plan(far, near)).toEqual([
      "glance: b#0 b#1",
      "glance: a#0",
      "reload: b#0 b#1",
      "reload: a#0",
    ]);
  });

  test.each([
    ["a test that cannot be replayed gets no glance", { replayable: false }, {}, ["reload: a#0"]],
    ["a flaky test gets no trial", { flaky: true }, {}, []],
    [
      "a file that needs its order is proved whole",
      { passesReversed: false },
      {},
      ["glance: a#0", "reload: all"],
    ],
    [
      "so is one whose order was not checked",
      {},
      { orderMatters: true },
      ["glance: a#0", "reload: all"],
    ],
    [
      "code behind a cache is tried only on a new load",
      { varying: [0] },
      {},
      ["reload stays: all"],
    ],
    [
      "so is code that runs on load",
      { reached: [] },
      { loads: [loadOf("a", [0])] },
      ["reload stays: all"],
    ],
  ])("%s", (_, own, group, expected) => {
    expect(plan(groupFacts([reaching("a#0", own)], group))).toEqual(expected);
  });
});

describe("where one process holds the whole suite", () => {
  function plan(tests, part, { canSwap = true, usedBy } = {}) {
    const baseline = baselineOf(groupFacts(tests, part));
    const reach = {
      ...baseline.reach.get(0),
      usedBy: usedBy?.map((key) => baseline.tests.get(key)),
    };
    return planPerSuite(reach, "near.py", baseline.groups[0], canSwap).map(sketch);
  }
  const ordered = (key) => reaching(key, { passesReversed: false, replayable: false });
  const onLoad = { loads: [loadOf(null, [0])] };

  test("only the tests that reach a fault are run, with their files where those need their order", () => {
    expect(plan([reaching("a#0"), testFacts("a#1"), ordered("b#0"), testFacts("c#0")])).toEqual([
      "glance: a#0",
      "run: a#0",
      "run: b",
    ]);
    expect(plan([ordered("b#0")])).toEqual(["run: b"]);
  });

  test("entangled files are run together, and only when one of them reaches the fault", () => {
    const part = { entangled: ["a", "b"] };
    expect(plan([testFacts("a#0"), ordered("b#0")], part)).toEqual(["run: a b"]);
    expect(plan([testFacts("a#0"), testFacts("b#0"), ordered("c#0")], part)).toEqual(["run: c"]);
  });

  test("where order matters across files, a miss takes the whole suite", () => {
    expect(plan([reaching("a#0"), ordered("b#0")], { orderMatters: true })).toEqual([
      "glance: a#0",
      "guess: a#0",
      "run: all",
    ]);
    expect(plan([reaching("a#0", { flaky: true })], { orderMatters: true })).toEqual([]);
  });

  test("code behind a cache gets no glance, and a miss takes the whole suite", () => {
    expect(plan([reaching("a#0", { varying: [0] })])).toEqual(["guess: a#0", "run: all"]);
  });

  test("a fault that acts on load is tried on the likeliest files before the whole suite", () => {
    const tests = [testFacts("a#0"), testFacts("b#0", { reached: [1] }), reaching("c#0")];
    expect(plan(tests, onLoad)).toEqual(["reload guess: c b a", "reload: all"]);
    expect(plan(tests, {}, { canSwap: false })).toEqual(["reload guess: c b a", "reload: all"]);
    expect(plan(tests, { ...onLoad, orderMatters: true })).toEqual(["reload: all"]);
    expect(plan([reaching("a#0")], onLoad)).toEqual(["reload: all"]);
  });

  test("a file that runs the fault as it loads is reloaded, and the others are not", () => {
    expect(plan([reaching("a#0"), reaching("b#0")], { loads: [loadOf("b", [0])] })).toEqual([
      "glance: a#0",
      "guess: a#0",
      "reload guess: b",
      "reload: all",
    ]);
  });

  test("a constant whose users are known is tried on them alone", () => {
    const tests = ["a#0", "a#1", "b#0", "c#0"].map((key) => testFacts(key));
    expect(plan(tests, onLoad, { usedBy: ["a#0"] })).toEqual(["reload: a less a#1"]);
    expect(plan(tests, onLoad, { usedBy: ["a#0", "b#0"] })).toEqual([
      "reload guess: a b less a#1",
      "reload: a b less a#1",
    ]);
  });
});

describe("the likeliest catcher", () => {
  const testsOf = (...facts) => [...baselineOf(groupFacts(facts)).tests.values()];
  const alike = () => testsOf(...["a#0", "b#0", "c#0", "d#0"].map((key) => reaching(key)));

  test.each([
    ["is quick", [reaching("a#0", { ms: 50 }), reaching("b#0", { ms: 0 })], ["b#0", "a#0"]],
    [
      "runs little else",
      [reaching("a#0", { reached: [0, 1, 2] }), reaching("b#0")],
      ["b#0", "a#0"],
    ],
    [
      "is not one more row of a table",
      ["a#0", "a#1", "b#0"].map((key) => reaching(key)),
      ["a#0", "b#0", "a#1"],
    ],
  ])("%s", (_, facts, expected) => {
    expect(keysOf(new KillerHistory().rank(FAULT, testsOf(...facts)))).toEqual(expected);
  });

  test("caught this fault before, or else one on its line, or else one in its function", () => {
    const [a, b, c, d] = alike();
    const history = new KillerHistory();
    history.add(faultAt("other file", 1, "f", "far.py"), a);
    history.add(faultAt("other function", 9, "g"), a);
    history.add(faultAt("same function", 2), b);
    history.add(faultAt("same line"), c);
    history.add(FAULT, d);
    expect(keysOf(history.rank(FAULT, [a, b, c, d]))).toEqual(["d#0", "c#0", "b#0", "a#0"]);
  });

  test("has not already passed with the fault", () => {
    const tests = alike();
    const history = new KillerHistory();
    history.addPasses(FAULT, ["a#0"]);
    history.addPasses(FAULT, ["b#0"]);
    expect(keysOf(history.rank(FAULT, tests))).toEqual(["c#0", "d#0", "a#0", "b#0"]);
    expect(keysOf(history.rank(faultAt("y"), tests))).toEqual(keysOf(tests));
  });

  test("is in the file with the most catches at the nearest place that has any", () => {
    const [a, b, c, d] = alike();
    const files = [a.file, b.file, c.file];
    const history = new KillerHistory();
    expect(pathsOf(history.rankFiles(FAULT, files))).toEqual(["a", "b", "c"]);
    history.add(FAULT, d);
    for (const killer of [b, c, c]) history.add(faultAt("same function", 2), killer);
    expect(pathsOf(history.rankFiles(FAULT, files))).toEqual(["c", "b", "a"]);
    history.add(faultAt("same line"), b);
    expect(pathsOf(history.rankFiles(FAULT, files))).toEqual(["b", "a", "c"]);
  });
});

describe("a trial's run", () => {
  const facts = [
    reaching("a#0", { ms: 100, slowestMs: 300 }),
    reaching("a#1", { ms: 15 }),
    reaching("b#0", { ms: 5 }),
    reaching("b#1", { ms: 1, replayable: false }),
    testFacts("c#0", { ms: 879 }),
  ];
  const part = { loads: [loadOf(null, [], { ms: 400 })], loopSteps: 7, needsNewRunner: true };
  const { groups, tests, reach } = baselineOf(groupFacts(facts, part));
  const [group] = groups;
  const plain = { group, tests: null, files: null, reload: false, glance: false, guess: false };
  const context = { history: new KillerHistory(), quarantined: ["z#0"], slowestLoadMs: 1000 };
  const select = (trial, keepsState = false) =>
    selectTests(FAULT, { ...plain, stays: false, ...trial }, { ...context, keepsState });
  const all = reach.get(0).tests;

  test("has the quickest tests first, and deadlines of five times their slowest runs and more", () => {
    expect(select({ tests: all })).toEqual({
      group: "suite",
      files: null,
      tests: ["b#1", "b#0", "a#1", "a#0"],
      without: [],
      reload: false,
      reuse: false,
      quarantined: ["z#0"],
      usual: { slowestTestMs: 300, loopSteps: 7 },
      quietMs: 12_000 + 5 * (1000 + 321),
      patienceMs: 250 + 5 * 321,
      keepsLoaded: true,
      needsNewRunner: true,
    });
  });

  test("of whole files waits for every test, and allows for their loading", () => {
    const trial = { files: group.files.slice(0, 2), without: [tests.get("a#0")] };
    expect(select({ ...trial, reload: true, stays: true })).toMatchObject({
      files: ["a", "b"],
      tests: null,
      without: ["a#0"],
      usual: { slowestTestMs: 400 },
      quietMs: 12_000 + 5 * (1000 + 21),
      patienceMs: null,
      keepsLoaded: false,
    });
    expect(select({}).usual.slowestTestMs).toBe(879);
  });

  test("at a glance takes no longer than the fork or the loading that it may save", () => {
    const glance = { tests: all, glance: true };
    expect(select(glance)).toMatchObject({ tests: ["b#0", "a#1"], reuse: true });
    expect(select(glance, true).tests).toEqual(["b#0", "a#1", "a#0"]);
  });

  test("at a guess takes one file, or a small share of the suite's time", () => {
    expect(select({ files: group.files, guess: true }).files).toEqual(["a"]);
    const guessed = select({ tests: [...tests.values()], guess: true }).tests;
    expect(guessed.toSorted()).toEqual(keysOf(all));
  });
});
