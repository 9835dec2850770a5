import { afterAll, beforeAll, expect, test } from "vitest";
import {
  NotFoundError,
  addRepository,
  createShare,
  getRepository,
  getRun,
  listRepositories,
  localViewer,
  openShare,
  queueFirstExample,
  removeRepository,
  startRun,
} from "../index.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { seedFinishedRun, seedOrganization } from "../testing/seed.ts";
import { startTestServices } from "../testing/test-services.ts";

let services;
beforeAll(async () => {
  services = await startTestServices();
});
afterAll(() => services.stop());

const report = reportOf({ "a.py": [mutant("f", "Survived")] });

test("a repository added many times at once is one repository with one queued run", async () => {
  const viewer = await seedOrganization();
  const sources = ["/srv/shop", "/srv/shop/", "file:///srv/shop", " /srv/shop/.git"];
  const added = await Promise.all(
    sources.map((source) => addRepository(viewer, { ...viewer, source })),
  );
  expect(added.filter(({ created }) => created)).toHaveLength(1);
  expect(new Set(added.map(({ run }) => run.id)).size).toBe(1);
  expect(await listRepositories(viewer, viewer.organizationId)).toMatchObject([
    { name: "shop", latestRun: { number: 1, status: "queued" }, latestScoredRun: null },
  ]);
});

test("adding a repository again by its ssh URL switches it to that URL", async () => {
  const viewer = await seedOrganization();
  const first = await addRepository(viewer, { ...viewer, source: "https://example.com/acme/shop" });
  const source = "git@example.com:acme/shop.git";
  const { repository } = await addRepository(viewer, { ...viewer, source });
  expect(repository).toMatchObject({ id: first.repository.id, source });
});

test("the list keeps the last score while a newer run has none", async () => {
  const viewer = await seedOrganization();
  const { repositoryId } = await seedFinishedRun(viewer, { report });
  await startRun(viewer, { repositoryId });
  expect(await listRepositories(viewer, viewer.organizationId)).toMatchObject([
    { latestRun: { number: 2, tally: null }, latestScoredRun: { number: 1, tally: { missed: 1 } } },
  ]);
});

test("runs come a page at a time, newest first", async () => {
  const viewer = await seedOrganization();
  const { id } = (await addRepository(viewer, { ...viewer, source: "/srv/shop" })).repository;
  await services.sql(
    `INSERT INTO runs (id, organization_id, repository_id, number, kind)
     SELECT gen_random_uuid(), $1, $2, generate_series(2, 52), 'score'`,
    [viewer.organizationId, id],
  );
  const first = await getRepository(viewer, id);
  expect([first.runs.length, first.runs[0].number, first.olderRunsBefore]).toEqual([50, 52, 3]);
  expect(await getRepository(viewer, id, { before: 3 })).toMatchObject({
    runs: [{ number: 2 }, { number: 1 }],
    olderRunsBefore: null,
  });
  expect(await getRepository(viewer, id, { before: 1e99 })).toEqual(first);
});

test("removing a repository removes its runs, reports, findings and links", async () => {
  const viewer = await seedOrganization();
  const { repositoryId, runId } = await seedFinishedRun(viewer, { report });
  const { token } = await createShare(viewer, { runId, expiresAt: null, includeSource: true });
  await removeRepository(viewer, repositoryId);

  await expect(getRun(viewer, runId)).rejects.toThrow(NotFoundError);
  await expect(openShare(token)).rejects.toThrow(NotFoundError);
  for (const table of ["steps", "blobs", "findings", "finding_spans"]) {
    const left = `SELECT 1 FROM ${table} WHERE organization_id = $1`;
    expect(await services.sql(left, [viewer.organizationId]), table).toEqual([]);
  }
});

test("the example is queued once ever, even by two workers, and stays removed", async () => {
  await Promise.all([queueFirstExample(), queueFirstExample(), localViewer()]);
  const viewer = await localViewer();
  const repositories = await listRepositories(viewer, viewer.organizationId);
  expect(repositories).toMatchObject([{ source: "example:python", latestRun: { number: 1 } }]);

  await removeRepository(viewer, repositories[0].id);
  await queueFirstExample();
  expect(await listRepositories(viewer, viewer.organizationId)).toEqual([]);
});
