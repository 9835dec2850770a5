import { chmodSync, appendFileSync, existsSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readTree } from "../discovery/read-tree.ts";
import { loadOf } from "../fixtures/baselines.ts";
import { shop } from "../fixtures/shop.ts";
import { SuiteMemory } from "../memory/suite-memory.ts";
import { sampleProject } from "../testing/sample-project.ts";
import { ProjectFiles } from "./project-files.ts";
import { describeSurroundings } from "./surroundings.ts";
import { VerdictCache } from "./verdict-cache.ts";
import { VerdictStore } from "./verdict-store.ts";

/** By the function that holds the fault: its status, and the test that caught it. */
const VERDICTS = {
  taxed: ["Killed", "taxed"],
  rounded: ["Timeout"],
  is_low: ["Survived"],
  spare: ["NoCoverage"],
};
const ALL = Object.keys(VERDICTS);

async function open(project, part) {
  const run = await project.open(part);
  const { store, bench, inputs, baseline } = run;
  const cache = new VerdictCache(store, bench, inputs);
  cache.useBaseline(baseline, await new SuiteMemory(store, bench, inputs, {}).remember(baseline));
  return { ...run, cache };
}

async function keep(project, part) {
  const { cache, faultIn, testNamed } = await open(project, part);
  for (const [name, [status, killer]] of Object.entries(VERDICTS))
    cache.keep(faultIn(name), { status, reason: name, killer: testNamed(killer) });
  cache.save();
}

async function reused(project, part) {
  const { cache, faultIn } = await open(project, part);
  return ALL.filter((name) => cache.reuse(faultIn(name)));
}

const PRICES_TEST = ["test_prices.py", "(25)", "(26)"];
const STOCK_TEST = ["test_stock.py", "(1)", "(2)"];
const withGroup = (group) => ({ facts: (sites) => ({ group: group(sites) }) });
const SLOW = { slowMs: 0 };

describe("an edit", () => {
  test.each([
    ["of prose costs nothing", ["README.md", "A", "The"], ALL],
    ["of data costs everything", ["data.csv", "1", "3"], []],
    ["of source costs its file's verdicts, and a timeout", ["stock.py", "= 3", "= 4"], ["taxed"]],
    ["of a test file costs what it caught", PRICES_TEST, ["is_low", "spare"]],
    ["of a test file costs what it missed", STOCK_TEST, ["taxed", "spare"]],
    [
      "of an entangled file costs the other's too",
      STOCK_TEST,
      ["spare"],
      withGroup(() => ({ entangled: ["test_prices.py", "test_stock.py"] })),
    ],
    [
      "of any test file counts where order matters",
      PRICES_TEST,
      ["spare"],
      withGroup(() => ({ orderMatters: true })),
    ],
    [
      "of any test file counts for a miss in code that runs on import",
      PRICES_TEST,
      ["is_low"],
      withGroup((sites) => ({ loads: [loadOf(null, sites("spare"))] })),
    ],
    [
      "of a file that runs the fault as it loads costs the miss",
      PRICES_TEST,
      ["is_low"],
      withGroup((sites) => ({ loads: [loadOf("test_prices.py", sites("spare"))] })),
    ],
    [
      "of source that a file runs as it loads costs its catch",
      ["stock.py", "= 3", "= 4"],
      [],
      withGroup((sites) => ({ loads: [loadOf("test_prices.py", sites("spare"))] })),
    ],
    [
      "of source that a test runs without importing costs its catch",
      ["stock.py", "= 3", "= 4"],
      [],
      { facts: (sites) => ({ taxed: { reached: sites("taxed", "is_low") } }) },
    ],
    [
      "of anything costs every miss where types are checked",
      STOCK_TEST,
      ["taxed"],
      { runner: { checksTypes: () => true } },
    ],
    [
      "of anything costs a miss that Playwright saw",
      PRICES_TEST,
      [],
      { projects: [{ playwrightIn: ".", sources: ["stock.py"] }] },
    ],
    [
      "of a neighbouring test costs a slow suite no catch",
      PRICES_TEST,
      ["taxed", "is_low", "spare"],
      SLOW,
    ],
    [
      "of a test costs a slow suite what it caught",
      ["test_prices.py", "== 2", "> 1"],
      ["is_low", "spare"],
      SLOW,
    ],
    ["of a test costs a slow suite what it missed", STOCK_TEST, ["taxed", "spare"], SLOW],
    [
      "of a constant costs a slow suite the verdicts that use it",
      ["stock.py", "= 3", "= 4"],
      ["taxed", "is_low"],
      SLOW,
    ],
    [
      "of any test costs a slow suite a miss in code that runs on import",
      PRICES_TEST,
      ["taxed", "is_low"],
      { ...SLOW, ...withGroup((sites) => ({ loads: [loadOf(null, sites("spare"))] })) },
    ],
    [
      "of a flaky test costs a slow suite nothing",
      STOCK_TEST,
      ["taxed", "is_low", "spare"],
      { ...SLOW, facts: () => ({ low: { flaky: true } }) },
    ],
    [
      "of any test counts for a slow suite's miss behind a cache",
      PRICES_TEST,
      ["taxed", "spare"],
      { ...SLOW, facts: (sites) => ({ low: { varying: sites("is_low") } }) },
    ],
    [
      "of any test file counts for a miss behind a cache",
      PRICES_TEST,
      ["spare"],
      { facts: (sites) => ({ low: { varying: sites("is_low") } }) },
    ],
    [
      "of anything costs a verdict on code that no warm runner can reload",
      STOCK_TEST,
      ["spare"],
      withGroup((sites) => ({ loads: [loadOf(null, sites("taxed"), { beyondReload: true })] })),
    ],
  ])("%s", async (_, edit, expected, part) => {
    const project = shop();
    await keep(project, part);
    project.edit(...edit);
    expect(await reused(project, part)).toEqual(expected);
  });
});

test("a reused verdict is whole, and is settled again for the project as it now is", async () => {
  const project = shop();
  await keep(project);
  project.edit(...STOCK_TEST);
  const { cache, faultIn, testNamed } = await open(project);
  const fault = faultIn("taxed");
  expect(cache.isSettled(fault)).toBe(false);
  expect(cache.reuse(fault)).toEqual({
    status: "Killed",
    reason: "taxed",
    killer: testNamed("taxed"),
  });
  cache.save();
  expect((await open(project)).cache.isSettled(fault)).toBe(true);
});

test("no verdict outlasts its runner's version, nor a catch its test's trust", async () => {
  const project = shop();
  await keep(project);
  expect(await reused(project, { version: "10" })).toEqual([]);
  for (const taxed of [{ flaky: true }, { key: "test_prices.py#7" }])
    expect(await reused(project, { facts: () => ({ taxed }) })).toEqual(ALL.slice(1));
});

test("a fault that is left unexamined loses its earlier verdict, without waiting for the run to end", async () => {
  const project = shop();
  await keep(project);
  const { cache, faultIn } = await open(project);
  cache.keep(faultIn("is_low"), { status: "Pending" });
  expect(await reused(project)).toEqual(["taxed", "rounded", "spare"]);
});

test("a file for other checkouts names no test", async () => {
  const project = shop();
  const part = { cacheFile: ".proctor/shared.jsonl" };
  await keep(project, part);
  expect(readFileSync(join(project.root, part.cacheFile), "utf8")).not.toContain("test_prices");
  expect(await reused(project, part)).toEqual(ALL);
});

describe("the store", () => {
  const entry = (id, status = "Killed") => ({ id, status, project: "p" });

  test("keeps each fault's last verdict and each suite's last record, past lines that it cannot read", () => {
    const { root } = sampleProject({});
    const store = new VerdictStore(root);
    store.add([entry("a"), entry("b")]);
    appendFileSync(join(root, ".proctor/verdicts-1.jsonl"), '\n{"id":"c"}\n{"id":"d","sta');
    store.add([entry("a", "Survived")]);
    store.addRecord("s", { n: 1 });
    for (const { entries, records } of [store, new VerdictStore(root)]) {
      expect([...entries.values()]).toEqual([entry("a", "Survived"), entry("b")]);
      expect([...records]).toEqual([["s", { suite: "s", n: 1 }]]);
    }
    expect(readFileSync(join(root, ".proctor/.gitignore"), "utf8")).toBe("*\n");
  });

  test("is tidied down to what is wanted, and hides no folder of the user's from git", () => {
    const { root } = sampleProject({});
    const open = () => new VerdictStore(root, "ci/cache.jsonl");
    const lines = () =>
      readFileSync(join(root, "ci/cache.jsonl"), "utf8")
        .split("\n")
        .map((line) => JSON.parse(line));
    const store = open();
    store.add([entry("a", "Survived"), entry("a"), entry("b")]);
    store.addRecord("s", {});
    store.tidy((id) => id === "a", true);
    expect(lines()).toEqual([entry("a"), { suite: "s" }]);
    open().tidy(() => true, false);
    expect(lines()).toEqual([entry("a")]);
    expect(existsSync(join(root, "ci/.gitignore"))).toBe(false);
  });

  test("works on in a folder that cannot be written", () => {
    const store = new VerdictStore(sampleProject({ ".proctor": "a file" }).root);
    store.add([entry("a")]);
    expect([...store.entries.keys()]).toEqual(["a"]);
  });
});

test("any test may rest on any file but loose prose, Proctor's output and ignored tool output", () => {
  const counted = ["src/guide.md", "a.md.j2", "data.json", "coverage/tracked.js", "report.copy"];
  const loose = [
    "README.MD",
    "docs/deep/a.png",
    "doc/a.rst",
    ".github/a.md",
    "report/a.xml",
    ".coverage",
  ];
  const built = ["dist/a.js", "my-coverage/a.js", "a.log.js"];
  const output = [
    "coverage/a.js",
    "web/.turbo/a",
    "web/.coverage.1",
    ".eslintcache",
    "web/a.tsbuildinfo",
    "web/report/a",
  ];
  const report = '{"schemaVersion":"2","thresholds":{}}';
  const own = { "out.json": report, "out.jsonl": '{"type":"progress"}' };
  const empty = [...counted, ...loose, ...built, ...output].map((path) => [path, ""]);
  const { root } = sampleProject({ ...Object.fromEntries(empty), ...own, "report.copy": report });
  const files = [...counted, ...loose, ...Object.keys(own)];
  const tree = { root, files, ignoredFiles: [...built, ...output], links: [] };
  expect(new ProjectFiles(tree, false).essential).toEqual([...counted, ...built]);
});

test("a large file is known by its time, except where other checkouts read the cache", () => {
  const { root } = sampleProject({ small: "x", large: "x".repeat(2_000_001) });
  const tree = { root, files: ["small", "large"], ignoredFiles: [], links: [] };
  const digests = () =>
    [false, true].flatMap((isPortable) =>
      tree.files.map((it) => new ProjectFiles(tree, isPortable).digestOf([it])),
    );
  const before = digests();
  for (const path of tree.files) utimesSync(join(root, path), 1, 1);
  expect(digests().map((it, index) => it === before[index])).toEqual([true, false, true, true]);
});

describe("what is installed", () => {
  const SITE = "app/env/lib/python3/site-packages";
  const INSTALLED = {
    "node_modules/above/package.json": "1",
    "app/node_modules/@scope/b/package.json": "1",
    "app/node_modules/.modules.yaml": "1",
    "app/env/pyvenv.cfg": "",
    [`${SITE}/c.dist-info/RECORD`]: "c.py,1\nc.dist-info/uv_cache.json,1\n",
    "elsewhere/d.py": "1",
  };

  test.each([
    [
      "a scoped package's manifest",
      { "app/node_modules/@scope/b/package.json": "22" },
      [true, true],
    ],
    ["a package above the folder", { "node_modules/above/package.json": "22" }, [true, true]],
    ["pnpm's own lock file", { "app/node_modules/.pnpm/lock.yaml": "" }, [true, true]],
    [
      "pnpm's state of the workspace",
      { "app/node_modules/.pnpm-workspace-state-v1.json": "" },
      [true, false],
    ],
    ["a folder that is no environment", { "app/lib/python3/site-packages/a": "" }, [false, false]],
    ["a new package with no manifest", { "app/node_modules/e/index.js": "" }, [true, true]],
    ["a Python package's record", { [`${SITE}/c.dist-info/RECORD`]: "c.py,22\n" }, [true, true]],
    ["a module where the runner looks", { "elsewhere/d.py": "22" }, [true, true]],
    ["pnpm's note of its install", { "app/node_modules/.modules.yaml": "22" }, [true, false]],
    [
      "uv's note of its install",
      { [`${SITE}/c.dist-info/RECORD`]: "c.py,1\nc.dist-info/uv_cache.json,22\n" },
      [true, false],
    ],
    ["caches", { "app/node_modules/.vite/a": "", [`${SITE}/__pycache__/a`]: "" }, [false, false]],
  ])("whether %s counts, here and for other checkouts", async (_, change, expected) => {
    const project = sampleProject(INSTALLED);
    const tree = await readTree(join(project.root, "app"));
    const seen = () =>
      [false, true].map((it) =>
        describeSurroundings(tree, [join(project.root, "elsewhere")], it).join(),
      );
    const before = seen();
    project.write(change);
    expect(seen().map((it, index) => it !== before[index])).toEqual(expected);
  });
});

test("the Node on PATH counts, whichever one Proctor runs on", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const { root } = sampleProject({ "bin/node": "#!/bin/sh\necho v20.19.0\n" });
  chmodSync(join(root, "bin/node"), 0o755);
  const tree = await readTree(root);
  vi.stubEnv("PATH", join(root, "bin"));
  const surroundings = describeSurroundings(tree, [], false);
  expect(surroundings).toContain("v20.19.0");
  expect(surroundings).not.toContain(process.version);
});

test("common variables count, and others do not", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const tree = await readTree(sampleProject({}).root);
  for (const name of ["LC_ALL", "PYTHONPATH", "MY_TZ", "CI_JOB"]) vi.stubEnv(name, "set here");
  expect(describeSurroundings(tree, [], false).filter((it) => it.endsWith("set here"))).toEqual([
    "LC_ALL=set here",
    "PYTHONPATH=set here",
  ]);
});
