import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { sampleProject } from "@proctor/score/testing";
import { afterEach, expect, test, vi } from "vitest";
import { readOnly } from "./host-paths.ts";
import { lendProject } from "./lend-project.ts";
import { localJobs } from "./local-jobs.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

test("with no sandbox it refuses, unless the user opts out, and then it warns", async () => {
  vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  const warn = vi.spyOn(console, "error").mockReturnValue();
  const setting = {
    root: sampleProject({}).root,
    onProgress() {},
    signal: new AbortController().signal,
  };

  vi.stubEnv("PROCTOR_ALLOW_UNSANDBOXED", "0");
  await expect(localJobs(setting)).rejects.toMatchObject({
    failure: { kind: "sandbox-unavailable" },
  });
  vi.stubEnv("PROCTOR_ALLOW_UNSANDBOXED", "1");
  await localJobs(setting);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("could read any criteria"));
});

test("a job's copy has no hidden file, history or uncommitted key, and only the copy is writable", async () => {
  const project = sampleProject({
    ".gitignore": ".env\nnode_modules\n.proctor",
    ".env": "KEY=1",
    ".npmrc": "fund=false",
    ".proctor/tasks/A.yaml": "",
    "secret/task.yaml": "",
    "node_modules/left-pad/package.json": "{}",
    "shop.js": "",
  });
  symlinkSync("secret", join(project.root, "tasks"));
  project.commit();
  const copy = join(sampleProject({}).root, "copy");

  const mounts = await lendProject(project.root, ["tasks"], copy);
  expect(readdirSync(copy).sort()).toEqual([
    ".git",
    ".gitignore",
    ".npmrc",
    "node_modules",
    "shop.js",
  ]);
  expect(readdirSync(join(copy, ".git/objects")).sort()).toEqual(["info", "pack"]);
  const packages = join(project.root, "node_modules");
  expect(mounts).toEqual([
    { source: copy, target: project.root, writable: true },
    { source: packages, target: packages },
  ]);
});

test("a runtime is mounted under its link's name and its real one, and the home folder never is", () => {
  const { root } = sampleProject({});
  const [link, real] = [join(root, "3"), join(root, "3.12")];
  mkdirSync(join(real, "bin"), { recursive: true });
  symlinkSync(real, link);
  expect(readOnly([link, join(real, "bin"), homedir(), "/", "/usr/lib"])).toEqual([
    { source: real, target: link },
    { source: real, target: real },
  ]);
});
