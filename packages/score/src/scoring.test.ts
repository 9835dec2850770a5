import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseConfig } from "@proctor/core";
import { describe, expect, test } from "vitest";
import { ignoreOwnFolder } from "./ignore-own-folder.ts";
import { forEachSuite } from "./open-suites.ts";
import { sampleProject } from "./testing/sample-project.ts";
import { faultsOf } from "./testing/verdicts.ts";

/** The quickest of real test commands. It minds the first flag, and not the second. */
const CHECK = "grep -q 'A = true' flags.js";
const FLAGS = "export const A = true;\nexport const B = true;\n";

const single = (yaml = "", files = {}) =>
  sampleProject({ "proctor.yaml": `test: ${CHECK}\n${yaml}`, "flags.js": FLAGS, ...files });
const pair = (one = `test: ${CHECK}`, top = "") =>
  sampleProject({
    "proctor.yaml": `${top}\nprojects:\n  one: { ${one} }\n  two: { test: ${CHECK} }`,
    "one/flags.js": FLAGS,
    "two/flags.js": FLAGS,
  });

const mutantsOf = ({ files }) => Object.values(files).flatMap(({ mutants }) => mutants);
const outcomesOf = (report) =>
  mutantsOf(report).map(({ status, statusReason }) => statusReason ?? status);
const failureOf = (scoring) =>
  scoring.then(
    () => undefined,
    ({ failure }) => failure,
  );

test("a run tells each of its phases, and reports its runner and threshold", async () => {
  const told = new Set();
  const project = pair(`test: ${CHECK}, setup: echo`, "setup: ':'\nscore: { threshold: 70 }");
  const report = await project.score({
    onProgress: ({ type, phase, message }) => told.add(`${type} ${phase}: ${message}`),
  });
  expect([...told]).toEqual([
    "progress discover: Finding source and tests",
    "progress setup: Running :",
    "progress setup: Running echo in one",
    "progress baseline: Running your tests with the test command in one",
    "progress faults: Planting faults",
    "progress baseline: Running your tests with the test command in two",
  ]);
  expect(outcomesOf(report)).toEqual(["Killed", "Survived", "Killed", "Survived"]);
  expect(report.proctor).toMatchObject({
    runners: ["one", "two"].map((directory) => ({ directory, version: "unknown" })),
    projects: ["one", "two"].map((directory) => ({ directory, state: "scored", threshold: 70 })),
    skippedFiles: [],
    wholeRepository: true,
  });
  expect(existsSync(join(project.root, ".proctor"))).toBe(false);
});

test("verdicts are reused until the project changes, but a miss is confirmed anew", async () => {
  const project = single("setup: echo $$ > made.txt", { ".gitignore": "made.txt" });
  const reused = async (options) => {
    project.write({ "made.txt": null });
    return (await project.score({ cache: undefined, ...options })).proctor.reused;
  };
  expect([await reused(), await reused(), await reused({ confirm: true })]).toEqual([0, 2, 1]);
  project.write({ "README.md": "An unknown command may read it." });
  expect(await reused()).toBe(0);
});

test("a verdict is dropped from the cache only by a run that looked for its fault", async () => {
  const project = single("", { "old.js": "export const C = true;\n" });
  const keptAfter = async (options) => {
    await project.score({ cache: true, ...options });
    const lines = readFileSync(join(project.root, ".proctor/verdicts-1.jsonl"), "utf8").trim();
    return lines.split("\n").length;
  };
  await keptAfter();
  project.write({ "old.js": null });
  expect([await keptAfter({ paths: ["flags.js"] }), await keptAfter()]).toEqual([3, 2]);
});

test("a fault that is asked for is the only one examined, in the only project that is run", async () => {
  const project = pair(undefined, "score: { threshold: 70 }");
  const sampled = await project.score({ mutants: 3 });
  expect(outcomesOf(sampled).filter((it) => it === "Outside the sample")).toHaveLength(1);
  const report = await project.score({ only: [` ${faultsOf(sampled)[1].id.toUpperCase()} `] });
  expect(outcomesOf(report)).toEqual(["Not the fault asked for", "Survived"]);
  expect(report.proctor).toMatchObject({
    unsampled: 0,
    skippedFiles: [{ path: "two/flags.js", reason: "Outside what was asked for", gap: undefined }],
    projects: [{ threshold: undefined }, { threshold: undefined }],
  });
  expect(await failureOf(project.score({ only: ["0123"] }))).toMatchObject({
    kind: "bad-usage",
    message: "No fault has the id 0123.",
    advice: expect.stringContaining("Score again"),
  });
});

test("with a base, one sample is drawn across projects, from changed lines first", async () => {
  const project = pair();
  project.commit();
  const edited = FLAGS.replace("B = true", "B = false");
  project.write({ "one/flags.js": edited });
  const report = await project.score({ base: "HEAD" });
  expect(outcomesOf(report)).toEqual(["Outside the change", "Survived"]);
  expect(report.proctor.projects.map(({ state }) => state)).toEqual(["scored", "unaffected"]);

  project.write({ "one/a.test.js": "", "two/flags.js": edited });
  expect(outcomesOf(await project.score({ base: "HEAD", mutants: 1 }))).toEqual([
    "Outside the sample",
    "Survived",
    "Outside the change",
    "Outside the sample",
  ]);
});

test("past its budget a run still examines one fault, on a line that was last changed", async () => {
  const project = single();
  project.commit();
  for (const name of ["A", "B"]) {
    project.write({ "flags.js": FLAGS.replace(`${name} = true;`, `${name} = true; `) });
    const outcomes = outcomesOf(await project.score({ budgetSeconds: 0.000_001 }));
    expect(outcomes.indexOf("Beyond the time budget")).toBe(name === "A" ? 1 : 0);
  }
});

test("shards examine each fault once, and their cache files hold no verdict twice", async () => {
  const project = single();
  const cacheFile = join(sampleProject({}).root, "cache.jsonl");
  const examined = [];
  for (const index of [1, 2]) {
    const report = await project.score({ shard: { index, count: 2 }, cache: true, cacheFile });
    const own = mutantsOf(report).filter(({ statusReason }) => statusReason !== "In another shard");
    const kept = existsSync(cacheFile) ? readFileSync(cacheFile, "utf8").match(/"id"/g) : [];
    expect(kept ?? []).toHaveLength(own.length);
    examined.push(...own.map(({ status }) => status));
  }
  expect(examined.toSorted((a, b) => a.localeCompare(b))).toEqual(["Killed", "Survived"]);
});

test("named tests go to their own project's command, and a project with none is unscored", async () => {
  const project = pair("test: sh", "score: { threshold: 70 }");
  project.write({ "one/old.sh": CHECK });
  const named = await project.score({ tests: ["one/old.sh"] });
  expect(outcomesOf(named)).toEqual(["Killed", "Survived"]);
  expect(named.proctor.projects).toMatchObject([
    { state: "scored", threshold: undefined },
    { state: "unscored", failure: { details: ["the test command found none to run."] } },
  ]);
  const newTests = new Map([["one/new.sh", CHECK.replace("A", "B")]]);
  expect(outcomesOf(await project.score({ newTests, cache: true }))).toEqual([
    "Survived",
    "Killed",
  ]);
  expect(["one/new.sh", ".proctor"].filter((path) => existsSync(join(project.root, path)))).toEqual(
    [],
  );
});

test("under a command that failed and then passed, a catch takes three failures running", async () => {
  const log = join(sampleProject({ log: "" }).root, "log");
  // It fails the first time with no fault, and the first two times with the second flag off.
  const script = `
    grep -q 'B = false' flags.js && run=B || run=none
    echo $run >> "${log}"
    [ $(grep -c $run "${log}") -gt $([ $run = B ] && echo 2 || echo 1) ] && ${CHECK}
  `;
  const project = sampleProject({
    "proctor.yaml": "test: sh check.sh",
    "check.sh": script,
    "flags.js": FLAGS,
  });
  expect(outcomesOf(await project.score())).toEqual(["Killed", "Survived"]);
});

test.each([
  ["no runner", { "flags.js": FLAGS }, { kind: "no-tests", details: [] }],
  [
    "source with no fault",
    { "proctor.yaml": "test: run", "a.js": "", "b.js": "// @generated\nf(1);" },
    { kind: "no-source", details: [expect.stringMatching(/^b\.js: \w/)] },
  ],
  [
    "only excluded source",
    { "proctor.yaml": "test: run\nscore: { exclude: a.js }", "a.js": FLAGS },
    {
      kind: "no-source",
      message: expect.stringContaining("No source"),
      details: ["a.js: Excluded in proctor.yaml"],
      advice: expect.stringContaining("`score.paths`"),
    },
  ],
  [
    "a command that never ends",
    { "proctor.yaml": "test: sleep 60\nscore: { testTimeout: 0.002 }", "a.js": FLAGS },
    { kind: "endless-test", message: expect.stringContaining("within 0.03 seconds") },
  ],
])("a project with %s has a named failure", async (_, files, failure) => {
  expect(await failureOf(sampleProject(files).score({ keepGoing: true }))).toMatchObject(failure);
});

test("a listed project that does not exist fails a whole run, and not a change that may have removed it", async () => {
  const project = single("projects:\n  gone: { threshold: 1 }");
  project.commit();
  expect(await failureOf(project.score())).toMatchObject({ kind: "bad-config" });
  expect((await project.score({ base: "HEAD" })).proctor.projects).toMatchObject([
    { state: "unaffected" },
  ]);
});

test("a file that cannot be scored is a gap in a whole run, and in a change only if that touches it", async () => {
  const project = single("score: { threshold: 70, paths: . }", { "broken.js": "const (" });
  project.commit();
  project.write({ "flags.js": FLAGS.replace("B", "C") });
  let told;
  const onProgress = ({ faults }) => (told = faults ?? told);
  const whole = (await project.score({ onProgress })).proctor;
  expect(whole).toMatchObject({
    paths: ["."],
    skippedFiles: [{ gap: true }],
    projects: [{ threshold: 70 }],
  });
  expect(told).toMatchObject({ done: 2, total: 2, caught: 1, missed: 1 });
  const change = (await project.score({ onProgress, base: "HEAD" })).proctor;
  expect(change).toMatchObject({
    skippedFiles: [{ gap: undefined }],
    projects: [{ threshold: undefined }],
  });
  expect(told).toMatchObject({ done: 1, total: 1 });
  expect(
    (await project.score({ paths: ["flags.js"] })).proctor.projects[0].threshold,
  ).toBeUndefined();
});

test("a file that the command never loads is not tried, and one that loads none has no score", async () => {
  const unused = { "unused.js": "export const C = true;\n" };
  expect(outcomesOf(await single("", unused).score({ workers: 2 }))).toEqual([
    "Killed",
    "Survived",
    "NoCoverage",
  ]);
  const scoring = single("", unused).score({ paths: ["unused.js"] });
  expect(await failureOf(scoring)).toMatchObject({ kind: "code-never-loaded" });
  const red = sampleProject({ "proctor.yaml": "test: echo why; false", ...unused });
  expect(await failureOf(red.score())).toMatchObject({
    kind: "red-baseline",
    details: [],
    log: "why",
  });
});

describe("set-up", () => {
  test("runs at the top, then in the projects that are used, with each layer of variables", async () => {
    const note = "setup: 'echo ${PWD##*/} $WHO >> ../order'";
    const project = sampleProject({
      "proctor.yaml": `
        env: { WHO: "top\${ABSENT}", OWN_PATH: "\${PATH}" }
        setup: echo $WHO > order; test -n "$OWN_PATH"
        projects:
          app: { ${note}, env: { WHO: "\${WHO}+app" }, dependsOn: lib, test: "test $WHO = top+app && ${CHECK}" }
          lib: { ${note} }
          unused: { ${note} }
      `,
      "app/flags.js": "export const A = true;\n",
      "lib/package.json": "{}",
      "unused/package.json": "{}",
    });
    expect(outcomesOf(await project.score())).toEqual(["Killed"]);
    expect(readFileSync(join(project.root, "order"), "utf8")).toBe("top\nlib top\napp top+app\n");
  });

  test("that fails is named with the end of what it printed, and costs only its project", async () => {
    const project = pair(`test: ${CHECK}, setup: seq 9; false`);
    const [one, two] = (await project.score({ keepGoing: true })).proctor.projects;
    expect(two.state).toBe("scored");
    expect(one.failure).toEqual({
      kind: "setup-failed",
      message: "A setup command in one failed.",
      details: ["seq 9; false", "5", "6", "7", "8", "9"],
      advice: "Mend it, or change `setup:` in proctor.yaml.",
      log: expect.stringContaining("1\n2\n"),
    });
  });

  test("of a package runs once for all that use it, and a failure under a shared command costs only its own", async () => {
    const user = `test: ${CHECK}, dependsOn: lib`;
    const project = sampleProject({
      "proctor.yaml": `
        test: cd a && ${CHECK}
        projects:
          a: { setup: echo >> runs }
          b: { setup: "false" }
          lib: { setup: echo >> runs }
          one: { ${user} }
          two: { ${user} }
      `,
      ...Object.fromEntries(["a", "b", "lib"].map((it) => [`${it}/package.json`, "{}"])),
      ...Object.fromEntries(
        ["a", "b", "one", "two"].map((it) => [`${it}/flags.js`, "export const A = true;\n"]),
      ),
    });
    const report = await project.score({ keepGoing: true });
    expect(Object.keys(report.files)).toEqual(["a/flags.js", "one/flags.js", "two/flags.js"]);
    expect(["a", "lib"].map((it) => readFileSync(join(project.root, it, "runs")).length)).toEqual([
      1, 1,
    ]);
  });

  test("refuses a project's path that does not exist", async () => {
    expect(await failureOf(pair(`test: ${CHECK}, paths: src`).score())).toMatchObject({
      kind: "bad-config",
      message: "proctor.yaml gives one the path src, which does not exist.",
      advice: "Give it from the project's folder.",
    });
  });
});

test("another engine is lent the suites of the files that it names, set up, with copies that then go", async () => {
  const { root, files } = pair(
    `test: ${CHECK}, setup: touch made.txt`,
    "score: { testTimeout: 3, slowSuite: 4 }",
  );
  const config = parseConfig(files["proctor.yaml"]);
  const setting = { root, config, onProgress() {}, signal: new AbortController().signal };
  const opened = [];
  await forEachSuite({ ...setting, files: ["one/flags.js"] }, async (suite) => {
    const copies = [await suite.copy(0), await suite.copy(1)];
    expect(copies.map(({ cwd }) => existsSync(join(cwd, "made.txt")))).toEqual([true, true]);
    expect(copies[0].root).not.toBe(copies[1].root);
    opened.push({ ...suite.bench, copied: copies[0].root });
  });
  expect(opened).toMatchObject([
    { directory: "one", testPaths: [], testTimeoutMs: 3000, slowMs: 4000, faults: [{}, {}] },
  ]);
  expect(existsSync(opened[0].copied)).toBe(false);

  const [, { id }] = opened[0].faults;
  const choice = { ...setting, files: ["one/flags.js"], faults: new Set([id]) };
  await forEachSuite(choice, async ({ bench }) => void opened.push(bench));
  expect(opened[1].faults).toMatchObject([{ id }]);
  const bare = forEachSuite({ ...choice, config: parseConfig("") }, async () => {});
  expect(await failureOf(bare)).toMatchObject({ kind: "no-tests" });
});

test("Proctor's own folder ignores itself", () => {
  const { root } = sampleProject({});
  mkdirSync(join(root, ".proctor"));
  ignoreOwnFolder(root);
  expect(readFileSync(join(root, ".proctor/.gitignore"), "utf8")).toBe("*\n");
});
