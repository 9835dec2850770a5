import {
  chmodSync,
  lstatSync,
  readFileSync,
  readdirSync,
  readlinkSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { sampleProject } from "@proctor/score/testing";
import { expect, test } from "vitest";
import { applyPatch } from "./apply-patch.ts";
import { patchEntry } from "./workspace.ts";

test.each(["../a", "/a", "a/./b", "a/", ".git/config", "a/.GIT/b"])("%s is refused", (path) => {
  expect(() => applyPatch(sampleProject({}).root, [patchEntry(path, "")])).toThrow(
    `${path} is not a path inside the repository.`,
  );
});

test("files are written and removed, and take each other's place with folders", () => {
  const { root } = sampleProject({ gone: "", file: "", "folder/a": "", "kept/a": "" });
  applyPatch(root, [
    patchEntry("gone", undefined),
    patchEntry("never/there", undefined),
    patchEntry("kept", undefined),
    patchEntry("file/deep/a", "first"),
    patchEntry("file/deep/a", "later"),
    patchEntry("folder", "text"),
  ]);
  expect(readdirSync(root, { recursive: true, encoding: "utf8" }).sort().join(" ")).toBe(
    "file file/deep file/deep/a folder kept kept/a",
  );
  expect(readFileSync(join(root, "file/deep/a"), "utf8")).toBe("later");
});

test("nothing is written or removed through a link", () => {
  const [{ root }, outside] = [sampleProject({}), sampleProject({ a: "mine" })];
  for (const name of ["written", "removed"]) symlinkSync(outside.root, join(root, name));
  symlinkSync(join(outside.root, "a"), join(root, "file"));
  applyPatch(root, [
    patchEntry("written/a", "new"),
    patchEntry("removed/a", undefined),
    patchEntry("file", "new"),
  ]);
  const texts = [join(outside.root, "a"), join(root, "written/a"), join(root, "file")];
  expect(texts.map((path) => readFileSync(path, "utf8"))).toEqual(["mine", "new", "new"]);
});

test("a file stays as executable as it was, unless its kind is given", () => {
  const { root } = sampleProject({ a: "", b: "", c: "", d: "" });
  for (const name of ["a", "b"]) chmodSync(join(root, name), 0o755);
  const kinds = { a: undefined, b: "plain", c: undefined, d: "executable", e: "link" };
  applyPatch(
    root,
    Object.entries(kinds).map(([name, kind]) => ({ ...patchEntry(name, "a"), kind })),
  );
  const isExecutable = (name) => (lstatSync(join(root, name)).mode & 0o100) > 0;
  expect(["a", "b", "c", "d"].filter(isExecutable)).toEqual(["a", "d"]);
  expect(readlinkSync(join(root, "e"))).toBe("a");
});
