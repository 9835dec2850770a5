import { existsSync } from "node:fs";
import { join } from "node:path";
import { sampleProject } from "@proctor/score/testing";
import { expect, test } from "vitest";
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
