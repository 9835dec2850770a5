import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { sampleProject } from "@proctor/score/testing";
import { describe, expect, test } from "vitest";
import { memorySnapshot } from "../testing/memory-change.ts";
import { MAX_FILE_BYTES } from "./change.ts";
import { openGitObjects } from "./git-objects.ts";
import { pairMoves } from "./pair-moves.ts";
import { putBack } from "./put-back.ts";
import { withChange } from "./with-change.ts";
import { gitEntries } from "./run-git.ts";

function committed(files) {
  const project = sampleProject(files);
  project.commit();
  const git = (...args) =>
    execFileSync("git", args, { cwd: project.root, encoding: "utf8" }).trim();
  return { ...project, git };
}
const stories = (files) => files.map(({ before = "", after = "" }) => `${before}>${after}`);

describe("uncommitted work", () => {
  test("is what was edited, added, deleted or moved, less what is ignored or left by a run", async () => {
    const project = committed({
      ".gitignore": "*.log",
      "a/edited": "1",
      gone: "2",
      link: "3",
      old: "4",
    });
    project.write({ "a/edited": "5", gone: null, link: null, old: null, moved: "4", "né w": "6" });
    project.write({ "run.log": "", "a/__pycache__/a.pyc": "", "node_modules/a/index.js": "" });
    symlinkSync("moved", join(project.root, "link"));
    await withChange({ root: join(project.root, "a") }, async ({ files, after, ...change }) => {
      expect(change).toMatchObject({
        root: project.root,
        baseCommit: project.git("rev-parse", "HEAD"),
        headCommit: undefined,
        baseTip: undefined,
      });
      expect(stories(files)).toEqual(["a/edited>a/edited", "gone>", "link>", "old>moved", ">né w"]);
      expect([...after.paths].sort()).toEqual([".gitignore", "a/edited", "moved", "né w"]);
    });
  });

  test("is read on each side as plain text, and searched", async () => {
    const project = committed({ a: "\uFEFFone\r\ntwo\r", gone: "two", kept: "two", other: "six" });
    project.write({ a: "three", gone: null, added: "two", binary: "two\0" });
    await withChange(project, async ({ before, after }) => {
      const texts = (side) => Promise.all(["a", "gone", "kept", "added"].map(side.text));
      expect(await texts(before)).toEqual(["one\ntwo\n", "two", "two", undefined]);
      expect(await texts(after)).toEqual(["three", undefined, "two", "two"]);
      expect(await before.holding(["two"])).toEqual(["a", "gone", "kept"]);
      expect(await after.holding(["two", "s.x"])).toEqual(["kept", "added"]);
      expect([await after.holding(["ten"]), await after.holding([])]).toEqual([[], []]);
    });
  });

  test("is read up to the limit of a file's size", async () => {
    const [most, more] = ["a".repeat(MAX_FILE_BYTES), "a".repeat(MAX_FILE_BYTES + 1)];
    const project = committed({ a: most, b: more, c: "c" });
    project.write({ a: more, b: most });
    await withChange(project, async ({ before, after }) => {
      const sizes = async (side) =>
        (await Promise.all(["a", "c", "b"].map(side.bytes))).map((bytes) => bytes?.length);
      expect(await sizes(before)).toEqual([MAX_FILE_BYTES, 1, undefined]);
      expect(await sizes(after)).toEqual([undefined, 1, MAX_FILE_BYTES]);
    });
  });

  test("is put back as it was committed, and a copy is kept", async () => {
    const project = sampleProject({ edited: "old", gone: "old", run: "old" });
    const at = (...names) => join(project.root, ...names);
    chmodSync(at("run"), 0o755);
    symlinkSync("edited", at("link"));
    project.commit();
    project.write({ edited: "new", gone: null, run: null, staged: "new" });
    rmSync(at("link"));
    const git = (...args) => execFileSync("git", args, { cwd: project.root, encoding: "utf8" });
    git("add", "--all");
    project.write({ "deep/untracked": "new", "node_modules/a": "" });
    const copy = await withChange(project, putBack);
    expect(git("status", "--porcelain")).toBe("?? node_modules/\n");
    expect(lstatSync(at("link")).isSymbolicLink()).toBe(true);
    expect(copy).toMatch(/^\.proctor\/put-back\/\w+$/);
    for (const path of ["edited", "staged", "deep/untracked"])
      expect(readFileSync(at(copy, path), "utf8")).toBe("new");
  });
});

test("a branch's change starts where it left its base, and is read from git alone", async () => {
  const project = committed({ a: "1", b: "1" });
  const fork = project.git("rev-parse", "HEAD");
  project.git("branch", "work");
  project.write({ b: "2" });
  project.commit();
  project.git("checkout", "--quiet", "work");
  project.write({ a: "3" });
  project.commit();
  project.write({ a: "4", untracked: "" });
  await withChange({ ...project, base: "main", head: "work" }, async (change) => {
    expect(change).toMatchObject({
      baseCommit: fork,
      headCommit: project.git("rev-parse", "work"),
    });
    expect(stories(change.files)).toEqual(["a>a"]);
    expect([await change.after.text("a"), await change.baseTip.text("b")]).toEqual(["3", "2"]);
  });
});

test("what is no change to a commit is refused", async () => {
  const { root } = sampleProject({});
  const read = (source) => withChange(source, async () => {});
  await expect(read({ root })).rejects.toThrow("This folder is in no git repository.");
  execFileSync("git", ["init", "--quiet"], { cwd: root, stdio: "ignore" });
  await expect(read({ root })).rejects.toThrow("This repository has no commit yet.");
  await expect(read({ ...committed({ a: "" }), base: "--all" })).rejects.toThrow(
    "--all is not a commit that shares history with this one.",
  );
});

test("an object that git lacks fails its reading, and each later one", async () => {
  const objects = openGitObjects(committed({ a: "" }).root);
  await expect(objects.read("1".repeat(40))).rejects.toThrow(/missing/);
  await expect(objects.read("HEAD:a")).rejects.toThrow(/missing/);
  objects.close();
});

test.each([
  ["the same name", { "a/x": "1" }, { "b/x": "2" }, ["a/x>b/x"]],
  ["the same bytes first", { "a/x": "1" }, { "b/x": "2", "b/y": "1" }, [">b/x", "a/x>b/y"]],
  ["the name, among copies", { "a/x": "1" }, { "b/x": "1", "b/y": "1" }, ["a/x>b/x", ">b/y"]],
  ["nothing, among equals", { x: "1", y: "1" }, { z: "1" }, ["x>", "y>", ">z"]],
])("a move is told by %s", async (_, before, after, expected) => {
  const touched = Object.keys({ ...after, ...before });
  const files = await pairMoves(touched, memorySnapshot(before), memorySnapshot(after));
  expect(stories(files)).toEqual(expected);
});

test("only a search may end with 1, which says that it found nothing", async () => {
  const { root } = committed({ a: "" });
  expect(await gitEntries(root, ["grep", "absent"])).toEqual([]);
  await expect(gitEntries(root, ["grep", "--no-such-flag"])).rejects.toMatchObject({ code: 129 });
  await expect(gitEntries(root, ["config", "no.such"])).rejects.toMatchObject({ code: 1 });
});
