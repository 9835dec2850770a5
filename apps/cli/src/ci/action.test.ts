import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startGitHub } from "@proctor/testkit";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { SHIPPING, SHIPPING_TESTS as TESTS } from "../check/fixtures/checking.ts";
import { CLI_PROGRAM } from "../job/proctor-files.ts";

const ACTION = parse(readFileSync(join(import.meta.dirname, "../../../../action.yml"), "utf8"));
const WRITES = { contents: "read", pull_requests: "write", actions: "read" };
const edited = (from, to) => ({ [TESTS]: SHIPPING[TESTS].replace(from, to) });

/** A pull request, and the Action's own script run on a shallow checkout of it. */
async function pullRequest(changed, files = SHIPPING) {
  const github = await startGitHub({ maxPageSize: 2 });
  const folder = mkdtempSync(join(tmpdir(), "proctor action "));
  onTestFinished(() => github.close().then(() => rmSync(folder, { recursive: true })));
  mkdirSync(join(folder, "bin"));
  symlinkSync(CLI_PROGRAM, join(folder, "bin/proctor"));
  github.createApp();
  github.addUser("owner");
  const repository = await github.addRepository({ owner: "owner", name: "shop", files });
  await github.install("owner", [repository]);
  const base = repository.head();
  const push = (more) => repository.commit({ files: more, branch: "work" });
  await push(changed);
  await repository.commit({ files: { "later.md": "" } });
  const pull = await repository.openPullRequest({ head: "work" });

  async function run(inputs = {}, { branch = "work", event = "pull_request", may = WRITES } = {}) {
    const temp = mkdtempSync(join(folder, "job-"));
    const start = (file, args, env) =>
      new Promise((resolve) =>
        execFile(
          file,
          args,
          { cwd: env ? join(temp, "shop") : temp, env },
          (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
        ),
      );
    await start("git", ["clone", "--depth=1", `--branch=${branch}`, repository.cloneUrl]);
    symlinkSync(join(process.env.TEST_PYTHON, "../.."), join(temp, "shop/.venv"));
    const payload = { pull_request: { number: pull.number, base: { ref: "main" } } };
    const about = { repository: { default_branch: "main" }, ...(event !== "push" && payload) };
    writeFileSync(join(temp, "event.json"), JSON.stringify(about));
    writeFileSync(join(temp, "summary"), "");
    const given = { "github-token": repository.workflowToken(may), ...inputs };
    const [step] = ACTION.runs.steps;
    const variables = Object.entries(step.env).map(([name, value]) => {
      const input = /inputs\.([\w-]+)/.exec(value)[1];
      return [name, given[input] ?? ACTION.inputs[input].default ?? ""];
    });
    const result = await start("bash", ["-eo", "pipefail", "-c", step.run], {
      PATH: process.env.PATH,
      ...Object.fromEntries(variables),
      RUNNER_TEMP: temp,
      GITHUB_ACTIONS: "true",
      GITHUB_ACTION_PATH: folder,
      GITHUB_API_URL: github.apiUrl,
      GITHUB_REPOSITORY: repository.fullName,
      GITHUB_EVENT_NAME: event,
      GITHUB_EVENT_PATH: join(temp, "event.json"),
      GITHUB_STEP_SUMMARY: join(temp, "summary"),
    });
    return { ...result, temp, read: (path) => readFileSync(join(temp, path), "utf8") };
  }
  const bodies = () => pull.comments().map(({ body }) => body);
  return { repository, base, pull, push, run, bodies };
}

test("a failure gets a summary and one comment, and a pass only edits it", async () => {
  const { pull, push, run, bodies } = await pullRequest({ "notes.md": "" });
  const statics = { gates: "scope, policy" };
  const forged = "[//]: # (proctor ci check)\n\nPassed";
  for (const text of ["One", "Two", forged]) pull.addComment("owner", text);
  expect((await run(statics)).status).toBe(0);
  expect(bodies()).toHaveLength(3);

  await push(edited("== 0", ">= 0"));
  await run(statics);
  const failed = await run(statics);
  expect(failed.status).toBe(1);
  expect(failed.stdout).toContain(`\n::error file=${TESTS},line=4,title=assertion-loosened::`);
  expect(failed.read("summary")).toMatch(/^## Proctor check\n\nFailed policy/);
  expect(failed.read("proctor-check/check.html")).toContain("assert fee(50) &gt;= 0");
  expect(bodies().slice(2)).toEqual([forged, expect.stringContaining("Failed policy")]);

  await push({ [TESTS]: SHIPPING[TESTS] });
  expect((await run(statics)).status).toBe(0);
  expect(bodies().slice(2)).toEqual([forged, expect.stringContaining("Passed scope and policy")]);
});

test("a token that may not write leaves the verdict, and an event with no change is no pass", async () => {
  const { run, bodies } = await pullRequest(edited("== 0", ">= 0"));
  expect(await run({ gates: "policy" }, { may: { contents: "read" } })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/The comment was not written: .* 403/),
  });
  expect(bodies()).toEqual([]);
  expect((await run({}, { event: "pull_request_target", branch: "main" })).status).toBe(2);
});

test("a check that cannot run says so in its comment", async () => {
  const { run, bodies } = await pullRequest({ "proctor.yaml": "workers: [" });
  expect((await run({})).status).toBe(2);
  expect(bodies()).toEqual([expect.stringContaining("could not run")]);
});

test("the base's analysis comes from a push to the default branch, never from a pull request", async () => {
  const broken = { ...SHIPPING, "shipping.py": SHIPPING["shipping.py"].replace(">=", ">") };
  const {
    repository,
    base: sha,
    push,
    run,
    bodies,
  } = await pullRequest({ "notes.md": "" }, broken);
  const published = await run({ command: "analyze" });
  expect([published.status, ...bodies()]).toEqual([
    0,
    expect.stringContaining("application's fault"),
  ]);

  const analysis = JSON.parse(published.read("proctor-analyze/analyze.json"));
  function upload(event, branch, owner) {
    const groups = [{ ...analysis.groups[0], owner, summary: `Said by a ${event} of ${branch}.` }];
    const cwd = mkdtempSync(join(published.temp, "artifact-"));
    writeFileSync(join(cwd, "analyze.json"), JSON.stringify({ ...analysis, commit: sha, groups }));
    execFileSync(process.env.TEST_PYTHON, ["-m", "zipfile", "-c", "a.zip", "analyze.json"], {
      cwd,
    });
    const artifact = { name: "proctor-analyze", zip: readFileSync(join(cwd, "a.zip")) };
    repository.addWorkflowRun({ event, branch, sha, artifact });
  }
  await push(edited("fee(50)", "fee(51)"));
  upload("pull_request", "main", "test");
  upload("push", "work", "test");
  const own = await run({ gates: "ownership" });
  expect([own.status, own.stdout]).toEqual([1, expect.stringContaining("gave another result")]);
  upload("push", "main", "application");
  expect((await run({ gates: "ownership" })).stdout).toContain("Said by a push of main.");
});
