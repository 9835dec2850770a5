import { afterAll, beforeAll, expect, test } from "vitest";
import {
  approveRun,
  cancelRun,
  finishStep,
  getQueuePlace,
  readStepInputs,
  retryFetch,
  setVariable,
} from "../index.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { mutant, reportOf } from "../testing/reports.ts";

let scene;
beforeAll(async () => {
  scene = await GitHubScene.start();
});
afterAll(() => scene.stop());

const report = reportOf({ "shop.py": [mutant("f", "Killed")] });
const change = (blocks = false) => ({ ancestors: [], files: [], blocks });

/** Runs the newest run, which leaves these verdicts, and returns the ones that it was given. */
async function score(repository, lines, { scorer = "scorer", change: given } = {}) {
  await scene.settle();
  const attempt = await scene.begin(repository, given);
  const { conditions, verdictLines } = await readStepInputs(attempt, scorer);
  await finishStep(attempt, { report, verdicts: { conditions, lines } });
  return verdictLines;
}

let commits = 0;
const push = (repository, branch) =>
  repository.commit({ files: { "a.md": String((commits += 1)) }, branch });

test("verdicts pass from the default branch to a pull request, and never back", async () => {
  const { repository } = await scene.installedTeam();
  expect(await score(repository, "main's")).toBeUndefined();
  await push(repository, "feature");
  await repository.openPullRequest({ head: "feature" });
  expect(await score(repository, "its own", { change: change() })).toBe("main's");
  await push(repository, "feature");
  expect(await score(repository, "its own", { change: change() })).toBe("its own");
  await push(repository, "feature");
  expect(await score(repository, "its own", { change: change(true) })).toBe("main's");
  await push(repository, "main");
  expect(await score(repository, "main's")).toBe("main's");
  await push(repository, "main");
  expect(await score(repository, "main's", { scorer: "newer" })).toBeUndefined();
  expect(await score((await scene.installedTeam()).repository, "")).toBeUndefined();
});

test("past its cap a repository loses its oldest verdicts, and the default branch's last", async () => {
  const { repository } = await scene.installedTeam();
  await score(repository, "main's");
  const id = await scene.idOf(repository);
  await scene.services.sql(
    `INSERT INTO verdict_caches SELECT organization_id, repository_id, 'pull 10' || n, '', '', now() + n * interval '1 ms'
     FROM verdict_caches, generate_series(0, 8) n WHERE repository_id = $1`,
    [id],
  );
  await push(repository, "feature");
  await repository.openPullRequest({ head: "feature" });
  await score(repository, "its own", { change: change() });
  const rows = await scene.services.sql(
    "SELECT owner FROM verdict_caches WHERE repository_id = $1",
    [id],
  );
  const owners = rows.map(({ owner }) => owner);
  expect([owners.length, owners.includes("main"), owners.includes("pull 100")]).toEqual([
    10,
    true,
    false,
  ]);
});

test("a fork's run gets no test variable, nor verdicts that were reached with one", async () => {
  const { repository, owner } = await scene.installedTeam();
  const admin = await scene.signIn(owner);
  await setVariable(admin, await scene.idOf(repository), { name: "KEY", value: "s3cret" });
  const own = await scene.begin(repository);
  const { variables, conditions } = await readStepInputs(own, "scorer");
  expect(variables).toEqual({ KEY: "s3cret" });
  await finishStep(own, { report, verdicts: { conditions, lines: "main's" } });

  const outsider = scene.user();
  const fork = await repository.fork(outsider);
  await push(fork, "main");
  await repository.openPullRequest({ head: "main", from: fork, author: outsider });
  await scene.settle();
  await approveRun(admin, (await scene.runs(repository)).at(-1).id);
  const inputs = await readStepInputs(await scene.begin(repository, change()), "scorer");
  expect(inputs).toMatchObject({ variables: {}, verdictLines: undefined });
});

test("a failed fetch is tried five more times, and the page says what the run waits for", async () => {
  const { repository, owner } = await scene.installedTeam();
  const viewer = await scene.signIn(owner);
  for (let failures = 0; failures < 5; failures += 1) {
    const attempt = await scene.begin(repository);
    await expect(retryFetch(attempt)).rejects.toThrow("no longer holds");
    expect(await getQueuePlace(viewer, attempt.runId)).toEqual({ waitsFor: "GitHub" });
    await scene.services.sql("UPDATE steps SET not_before = NULL");
  }
  await expect(retryFetch(await scene.begin(repository))).resolves.toBeUndefined();
});

test("a run that someone cancelled is not started again by reconciling", async () => {
  const { repository, owner, org } = await scene.installedTeam();
  await push(repository, "feature");
  await repository.openPullRequest({ head: "feature" });
  await scene.settle();
  const viewer = await scene.signIn(owner);
  for (const { id } of await scene.runs(repository)) await cancelRun(viewer, id);
  await scene.reconcile(org);
  expect((await scene.runs(repository)).map(({ status }) => status)).toEqual([
    "cancelled",
    "cancelled",
  ]);
});
