import { existsSync } from "node:fs";
import { join } from "node:path";
import { sampleProject } from "@proctor/score/testing";
import { expect, test } from "vitest";
import { caughtJob } from "../strength/caught-job.ts";
import { missedJob } from "../strength/missed-job.ts";
import { staticChecksJob } from "../validation/static-checks.ts";
import { directJobs } from "../workspace/folder-workspaces.ts";
import { patchEntry, workspaceOver } from "../workspace/workspace.ts";
import { runTests } from "./run-tests.ts";

function workspaceOf(files, patch) {
  const { root } = sampleProject(files);
  const messages = [];
  const jobs = directJobs({
    root,
    workers: 1,
    onProgress: ({ message }) => messages.push(message),
    signal: new AbortController().signal,
  });
  return { root, messages, workspace: workspaceOver(jobs, patch) };
}

test("pytest runs the files that are asked for, and then again those that failed", async () => {
  const passing = "def test_it():\n    pass\n";
  const { workspace, messages } = workspaceOf(
    { "a.py": "", "test_a.py": passing, "test_b.py": passing, "test_c.py": passing },
    [patchEntry("test_b.py", "def test_it():\n    assert 1 == 2\n")],
  );
  const [{ runs }] = await runTests(workspace, { files: ["test_a.py", "test_b.py"], reruns: 1 });
  expect(
    runs.map(({ tests }) => tests.map(({ file, status }) => `${file} ${status}`).sort()),
  ).toEqual([["test_a.py passed", "test_b.py failed"], ["test_b.py failed"]]);
  expect(messages).toEqual(
    expect.arrayContaining(["Running pytest", "Running pytest again on what failed"]),
  );
});

test("a test: command's ending stands for each file, under the config that the patch gives", async () => {
  const commanded = async (command, request) => {
    const { workspace, messages } = workspaceOf({ "a.js": "", "a.test.js": "" }, [
      patchEntry("proctor.yaml", `test: "${command}"`),
    ]);
    const [{ runs }] = await runTests(workspace, { ...request, reruns: 2 });
    return { runs, messages };
  };
  const run = (passed, result) => ({
    ending: "finished",
    passed,
    tests: [{ titles: [], ...result }],
  });

  const passing = await commanded("true", { files: ["a.test.js"], times: 2 });
  expect(passing.runs).toMatchObject(
    Array(2).fill(run(true, { file: "a.test.js", status: "passed" })),
  );
  expect(passing.messages.at(-1)).toMatch(/, 2 of 2$/);

  const error = { message: expect.stringContaining("Broken") };
  expect((await commanded("echo Broken; false", {})).runs).toMatchObject(
    Array(3).fill(run(false, { file: ".", status: "failed", error })),
  );
});

test("a static check runs in its folder of a copy, and names files from the root", async () => {
  const { root, workspace } = workspaceOf({ "web/a.js": "" });
  const checks = ["touch made", 'echo "$PWD/a.js:1"; false'].map((line) => ({
    line,
    directory: "web",
  }));
  expect(await workspace(staticChecksJob, checks)).toEqual([
    { ending: "passed", output: "" },
    { ending: "failed", output: expect.stringMatching(/^web\/a.js:1\s*$/) },
  ]);
  expect(existsSync(join(root, "web/made"))).toBe(false);
});

test("a suite whose runner is not installed ends as a crash, with what to do", async () => {
  const { workspace } = workspaceOf({
    "web/package.json": '{ "devDependencies": { "jest": "30" } }',
    "web/a.js": "",
    "web/a.test.js": "",
  });
  expect(await runTests(workspace, { times: 2 })).toMatchObject([
    {
      runner: "jest",
      directory: "web",
      runs: [
        { ending: "crashed", passed: false, tests: [], output: expect.stringMatching(/install/i) },
      ],
    },
  ]);
});

test("no fault is planted for browser tests, nor under a test: command", async () => {
  const { workspace } = workspaceOf({
    "proctor.yaml": 'test: "true"',
    "a.js": "export const a = 1 + 1;",
    "a.test.js": "",
    "e2e/playwright.config.js": "",
    "e2e/a.spec.js": 'import { test } from "@playwright/test";',
  });
  const nothing = { reached: 0, tried: 0, caught: [] };
  const tests = ["a.test.js", "e2e/a.spec.js"].map((file) => ({ file, titles: [] }));
  expect(await workspace(caughtJob, { tests, changedLines: {}, seconds: 9 })).toMatchObject([
    { ...nothing, state: "not-followed", directory: "." },
    { ...nothing, state: "browser", directory: "e2e" },
  ]);
  const key = { runner: "jest", directory: "gone" };
  expect(await workspace(missedJob, { key, faults: [], seconds: 9 })).toBeNull();
});
