import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { sampleProject, testPython } from "@proctor/score/testing";
import { expect, test } from "vitest";
import { checking } from "../check/fixtures/checking.ts";
import { PROCTOR_ROOT } from "../job/proctor-files.ts";
import { EXAMPLES } from "./examples.ts";

test("the demo finds a bug and stops a weakened test, and leaves nothing behind", () => {
  const TMPDIR = sampleProject({}).root;
  const project = checking(
    { "notes.txt": "" },
    { TMPDIR, PATH: dirname(testPython()) + delimiter + process.env.PATH },
  );
  const { status, stdout } = project.proctor("demo");
  expect(stdout).toMatch(
    /3 passed[^]*Score \d[^]*What should[^]*Your code disagrees: fee\(15\)[^]*Failed policy/,
  );
  expect(status).toBe(0);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith("proctor"))).toEqual([]);
  expect(project.changes()).toBe("");
});

test("an example is a repository of its own, and replaces nothing", () => {
  const project = checking({ "notes.txt": "" });
  const { folder } = project.json("example", "terminal", "my chores");
  expect(execFileSync("git", ["ls-files"], { cwd: folder, encoding: "utf8" })).toContain(
    "qa/scenarios/01_tick_off.md",
  );
  expect(project.proctor("example", "parking", "my chores").status).toBe(2);
  expect(existsSync(join(folder, "parking.py"))).toBe(false);
  expect(
    Object.values(EXAMPLES).filter((it) => !existsSync(join(PROCTOR_ROOT, "examples", it.folder))),
  ).toEqual([]);
});
