import { isDeepStrictEqual } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ForbiddenError, InvalidInputError, NotFoundError } from "../access/errors.ts";
import { getRepository } from "../repositories/get-repository.ts";
import { getRunFile } from "../reports/get-run-file.ts";
import { finishStep } from "../steps/finish-step.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { claimRun } from "../testing/seed.ts";
import { readTables } from "../testing/tables.ts";
import { getSetUp } from "./get-set-up.ts";
import { proposeDraft } from "./propose-draft.ts";
import { tryDraft } from "./try-draft.ts";

let scene;
beforeAll(async () => {
  scene = await GitHubScene.start();
});
afterAll(() => scene.stop());

const DRAFT = "services: [postgres]\n";
const DETECTION = { config: null, installs: [], projects: [{ directory: ".", runner: "pytest" }] };

async function scoredTeam() {
  const team = await scene.installedTeam();
  const report = reportOf({ "a.py": [mutant("old", "Survived")] });
  const attempt = await scene.begin(team.repository);
  await finishStep(attempt, { report }, 0, { detection: DETECTION });
  await scene.settle();
  return { ...team, ...attempt, admin: await scene.signIn(team.owner) };
}

test("a trial runs under the draft, and touches no check, finding or list of runs", async () => {
  const { admin, repository, repositoryId, organizationId } = await scoredTeam();
  const before = await readTables(scene.services, organizationId);
  const checks = repository.checkRuns(repository.head());

  const run = await tryDraft(admin, repositoryId, DRAFT.replace("\n", "\r\n"));
  const { attempt, job } = await claimRun({ organizationId }, run.id);
  expect(job).toMatchObject({ draft: DRAFT, commit: repository.head(), firstLook: true });
  const report = reportOf({ "a.py": [mutant("old", "Killed"), mutant("new", "Survived")] });
  const verdicts = { conditions: "", lines: "" };
  await finishStep(attempt, { report, verdicts }, 5, { detection: DETECTION });
  await scene.settle();

  const after = await readTables(scene.services, organizationId);
  const changed = Object.keys(after).filter(
    (table) => !isDeepStrictEqual(before[table], after[table]),
  );
  expect(changed).not.toContainEqual(expect.stringMatching(/^(finding|checks|branches)/));
  expect(after.verdict_caches.map(({ owner }) => owner)).toEqual(["a trial"]);
  expect(repository.checkRuns(repository.head())).toEqual(checks);
  expect((await getRepository(admin, repositoryId)).runs).toHaveLength(1);
  expect((await getRunFile(admin, run.id, "a.py")).faults).toHaveLength(2);
  expect(await getSetUp(admin, repositoryId)).toMatchObject({
    detected: { projects: DETECTION.projects },
    trial: { draft: DRAFT, run: { tally: { score: 50 } } },
  });
});

test("a newer trial takes the place of an unfinished one", async () => {
  const { admin, repository, repositoryId } = await scoredTeam();
  await tryDraft(admin, repositoryId, DRAFT);
  await tryDraft(admin, repositoryId, "");
  const statuses = (await scene.runs(repository)).map(({ status }) => status);
  expect(statuses).toEqual(["succeeded", "cancelled", "queued"]);
});

test.each([tryDraft, proposeDraft])(
  "a draft with a mistake is refused by its line",
  async (use) => {
    const { admin, repositoryId } = await scoredTeam();
    await expect(use(admin, repositoryId, "# Ours\nservces: [postgres]")).rejects.toEqual(
      new InvalidInputError("line 2: servces: There is no such key. Did you mean services?"),
    );
  },
);

test("a draft becomes one pull request, however often an admin asks", async () => {
  const { admin, repository, repositoryId } = await scoredTeam();
  await repository.commit({ files: { "proctor.yaml": "# Old\n" } });
  await scene.settle();
  const writer = scene.user();
  await repository.grant(writer, "write");
  await expect(proposeDraft(await scene.signIn(writer), repositoryId, DRAFT)).rejects.toThrow(
    ForbiddenError,
  );
  await expect(proposeDraft(await scene.signIn(scene.user()), repositoryId, DRAFT)).rejects.toThrow(
    NotFoundError,
  );
  await expect(proposeDraft(admin, repositoryId, "# Old\n")).rejects.toThrow("already has");
  await expect(proposeDraft(admin, repositoryId, DRAFT)).rejects.toThrow("no run has read");
  const detection = { ...DETECTION, config: "# Old\n" };
  await finishStep(await scene.begin(repository), { report: reportOf({}) }, 0, { detection });

  const head = repository.head();
  const url = await proposeDraft(admin, repositoryId, DRAFT);
  expect(url).toMatch(/\/pull\/1$/);
  expect(await proposeDraft(admin, repositoryId, DRAFT)).toBe(url);
  expect(await proposeDraft(admin, repositoryId, "# Another\n")).toMatch(/\/pull\/2$/);
  expect(repository.head()).toBe(head);
});

test("a first look that left faults out is followed by one run that goes on", async () => {
  const { repository } = await scene.installedTeam();
  const report = reportOf({ "a.py": [mutant("f", "Survived")] });
  report.proctor.unsampled = 50;
  for (const isFirst of [true, undefined]) {
    const { id, organizationId } = (await scene.runs(repository)).at(-1);
    const { attempt, job } = await claimRun({ organizationId }, id);
    expect(job.firstLook).toBe(isFirst);
    await finishStep(attempt, { report }, 0, { wasFirstLook: job.firstLook });
  }
  const runs = await scene.runs(repository);
  expect(runs.map(({ commitSha }) => commitSha)).toEqual([repository.head(), repository.head()]);
});
