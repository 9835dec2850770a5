import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  realpathSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { openServicePool } from "@proctor/runners";
import { describe, expect, onTestFinished, test } from "vitest";
import { readSources } from "../discovery/read-sources.ts";
import { readTree } from "../discovery/read-tree.ts";
import { benchOf } from "../fixtures/benches.ts";
import { sampleProject } from "../testing/sample-project.ts";
import { copyTree } from "./copy-tree.ts";
import { withLanes } from "./with-lanes.ts";
import { WorkingCopy } from "./working-copy.ts";

/** The folder `app` of a git repository, with a workspace package and things that are not source. */
async function workspace() {
  const project = sampleProject({
    ".gitignore": "dist\nnode_modules\n.env\n",
    "tsconfig.json": "{}",
    "app/src/a.js": "a",
    "app/src.js": "",
    "app/.env": "",
    "app/dist/deep/a.js": "built",
    "app/env/pyvenv.cfg": "",
    "app/conda/conda-meta/history": "",
    "app/.proctor/verdicts": "",
    "app/src/__pycache__/a.pyc": "",
    "app/node_modules/left-pad/index.js": "",
    "app/node_modules/.vite/cached": "",
  });
  const app = join(project.root, "app");
  const links = {
    "node_modules/@shop/a": "../../src",
    "node_modules/.bin/a": "../../src/a.js",
    "node_modules/broken": "nowhere",
    "src/near": "a.js",
    far: "../tsconfig.json",
  };
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(join(app, path)), { recursive: true });
    symlinkSync(target, join(app, path));
  }
  project.commit();
  return { top: project.root, app, tree: await readTree(app) };
}

test("a tree tells a project's own files from what is ignored, installed or shared", async () => {
  const { top, app, tree } = await workspace();
  expect(tree).toEqual({
    root: app,
    top,
    readAt: expect.any(Number),
    filesAbove: [".gitignore", "tsconfig.json"],
    folders: ["dist", "dist/deep", "src"],
    files: ["src.js", "src/a.js"],
    ignoredFiles: [".env", "dist/deep/a.js"],
    links: ["far", "src/near"],
    sharedFolders: ["conda", "env"],
    packageFolders: ["node_modules"],
  });
  expect(await readTree(top)).toMatchObject({
    filesAbove: [],
    sharedFolders: [".git", "app/conda", "app/env"],
  });
});

test("an ignored folder of over 2,000 entries is shared, and not copied", async () => {
  const project = sampleProject({ ".gitignore": "data", "data/deep/0": "" });
  project.commit();
  const add = (name) => writeFileSync(join(project.root, "data/deep", `${name}`), "");
  for (let name = 1; name < 1999; name += 1) add(name);
  expect((await readTree(project.root)).sharedFolders).toEqual([".git"]);
  add("one more");
  expect((await readTree(project.root)).sharedFolders).toEqual([".git", "data"]);
});

test("in a copy, what led into the project leads into the copy, and the rest is shared", async () => {
  const { top, app, tree } = await workspace();
  const copy = copyTree(tree, join(sampleProject({}).root, "new"));
  const leadsTo = (path) => realpathSync(join(copy, path));
  for (const path of ["src/a.js", "src/near", "node_modules/@shop/a/a.js", "node_modules/.bin/a"])
    expect(leadsTo(path)).toBe(join(copy, "src/a.js"));
  for (const path of ["env", "node_modules/left-pad"]) expect(leadsTo(path)).toBe(join(app, path));
  for (const path of ["far", "../tsconfig.json"])
    expect(leadsTo(path)).toBe(join(top, "tsconfig.json"));
  expect(lstatSync(copy).isDirectory()).toBe(true);
  expect(readFileSync(join(copy, "dist/deep/a.js"), "utf8")).toBe("built");
  expect(readdirSync(join(copy, "node_modules"))).toEqual([".bin", "@shop", "left-pad"]);
});

describe("a working copy", () => {
  const SOURCE = "\uFEFFON = True\r\n";

  async function copyOf(part) {
    const project = sampleProject({
      "proctor.yaml": "test: run",
      "src/a.py": SOURCE,
      "b.txt": "old",
    });
    chmodSync(join(project.root, "src/a.py"), 0o444);
    const backing = { variablesWith: (given) => ({ ...given, OWN: "1" }) };
    const bench = await benchOf(project, { backing, ...part });
    const scratch = sampleProject({ stale: "" }).root;
    const copy = new WorkingCopy(bench, scratch, scratch, { variables: { PGPORT: "5" } });
    return { bench, copy, read: (path) => readFileSync(join(copy.root, path), "utf8") };
  }

  test("starts clean, with its variables and the files that stand in for the project's", async () => {
    const overlay = new Map(["b.txt", "new/deep/c.txt"].map((path) => [path, Buffer.from("new")]));
    const { copy, read } = await copyOf({ overlay, directory: "src" });
    expect([...overlay.keys()].map(read)).toEqual(["new", "new"]);
    expect(copy).toMatchObject({ cwd: join(copy.root, "src"), env: { PGPORT: "5", OWN: "1" } });
    expect(["stale", "tmp"].map((name) => existsSync(join(copy.scratch, name)))).toEqual([
      false,
      true,
    ]);
  });

  test("holds an edit in the file's own encoding, and is put back even when the work throws", async () => {
    const { bench, copy, read } = await copyOf();
    const stat = () => statSync(join(copy.root, "src/a.py"));
    const before = stat().mtime;
    const look = async () => ({
      text: read("src/a.py"),
      second: Math.floor(stat().mtimeMs / 1000),
    });
    const first = await copy.withEdits(bench.faults, look);
    const second = await copy.withEdits(bench.faults, look);
    expect(first.text).toBe("\uFEFFON = False\r\n");
    expect(first.second * 1000).toBeGreaterThan(before.getTime());
    expect(second.second).toBeGreaterThan(first.second);
    await expect(
      copy.withEdits(bench.faults, () => Promise.reject(new Error("no"))),
    ).rejects.toThrow("no");
    expect([read("src/a.py"), stat().mtime, stat().mode & 0o777]).toEqual([SOURCE, before, 0o644]);
  });

  test("notices a new file, but not a runner's cache", async () => {
    const { copy } = await copyOf();
    for (const cache of ["src/__pycache__", ".pytest_cache"]) mkdirSync(join(copy.root, cache));
    expect(copy.hasNewFiles()).toBe(false);
    writeFileSync(join(copy.root, "src/node_modules.txt"), "");
    expect(copy.hasNewFiles()).toBe(true);
  });
});

describe("lanes", () => {
  async function benchFor(command) {
    const pool = await openServicePool({}, new AbortController().signal);
    onTestFinished(() => pool.close());
    const project = sampleProject({ "proctor.yaml": `test: ${command}`, "a.js": "a = true" });
    return benchOf(project, { backing: { pool, data: [], variablesWith: () => ({}) } });
  }

  test("are as many as asked for, unless the tests or the services need a fixed port", async () => {
    const bench = await benchFor("pwd");
    const countWith = (part) => withLanes({ ...bench, ...part }, 3, async ({ all }) => all.length);
    expect(await countWith({})).toBe(3);
    expect(await countWith({ runner: { runsAlone: true } })).toBe(1);
    expect(await countWith({ backing: { pool: { ...bench.backing.pool, size: 1 } } })).toBe(1);
  });

  test("each have a copy of their own, which goes when they do", async () => {
    const folders = new Set();
    await withLanes(await benchFor("pwd"), 3, (lanes) =>
      lanes.each(async (lane) => {
        expect([lane.isNew, lane.output(), lane.hasLeftovers()]).toEqual([true, "", false]);
        folders.add((await lane.runCold([], 60_000)).output.trim());
      }),
    );
    expect([...folders].map((folder) => existsSync(folder))).toEqual([false, false, false]);
  });

  test("all stop at the first error, which is the one thrown", async () => {
    const lending = withLanes(await benchFor("sleep 600"), 2, (lanes) =>
      lanes.each((lane) => (lane === lanes.first ? lane.runCold([], 600_000) : lane.start())),
    );
    await expect(lending).rejects.toThrow("This runner cannot be kept warm.");
  });
});

test("source that cannot be read is a gap, with why, and source that is left out on purpose is none", async () => {
  const { root } = sampleProject({
    "on.py": "ON = True\n",
    "empty.py": "",
    "made.py": "# @generated\nON = True\n",
    "broken.py": "def (",
    "huge.js": " ".repeat(5_000_001),
    "odd.py": "# coding: unknown\nON = True\n",
  });
  const paths = ["on.py", "empty.py", "made.py", "broken.py", "huge.js", "odd.py", "gone.py"];
  const { files, skippedFiles } = await readSources(root, paths);
  expect(files.map(({ source }) => source)).toEqual([
    { path: "on.py", language: "python", text: "ON = True\n" },
  ]);
  expect(skippedFiles).toMatchObject([
    { path: "made.py", gap: false },
    { path: "broken.py", gap: true },
    { path: "huge.js", gap: true, reason: "Larger than 5 MB" },
    { path: "odd.py", gap: true, reason: expect.stringContaining("unknown") },
    { path: "gone.py", gap: true, reason: "A setup command removed it" },
  ]);
});
