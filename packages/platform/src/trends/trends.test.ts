import { afterAll, beforeAll, expect, test } from "vitest";
import { dismissFindings, getOrganization, getTrends } from "../index.ts";
import { reportWith, seedHistory, seedPullRequestRun } from "../testing/seed-history.ts";
import { seedOrganization } from "../testing/seed.ts";
import { startTestServices } from "../testing/test-services.ts";

let services;
beforeAll(async () => {
  services = await startTestServices();
});
afterAll(() => services.stop());

const HISTORY = [
  { "a.py": { severe: "Survived", f: "Survived", g: "Survived" }, "b.py": { h: "Survived" } },
  { "a.py": { severe: "Killed", f: "Survived" }, "b.py": { h: "Survived", i: "Killed" } },
  { "a.py": { severe: "Survived", f: "Survived" }, "b.py": { h: "Survived", i: "Killed" } },
];
const movements = ({ points }) =>
  points.map(({ score, opened, caught, removed }) => [score, opened, caught, removed]);

test("each run has its score, and what it opened and ended; a pull request has no part", async () => {
  const viewer = await seedOrganization();
  const { repositoryId } = await seedHistory(viewer, HISTORY);
  await seedPullRequestRun(viewer, reportWith({ "c.py": { j: "Survived" } }), { baseSha: "3" });
  const trends = await getTrends(viewer, repositoryId);
  expect(movements(trends)).toEqual([
    [0, 0, 0, 0],
    [50, 0, 1, 1],
    [25, 1, 0, 0],
  ]);
  expect(trends).toMatchObject({
    branches: ["main"],
    head: { number: 3 },
    open: [{ kind: "fault", high: 1, medium: 2, low: 0 }],
    weakestFiles: [
      { path: "a.py", open: 2 },
      { path: "b.py", open: 1, tally: { score: 50 } },
    ],
  });
});

test("runs are drawn in commit order, whichever was scored first", async () => {
  const viewer = await seedOrganization();
  await seedHistory(viewer, HISTORY.slice(1), { from: 2 });
  const { repositoryId } = await seedHistory(viewer, HISTORY.slice(0, 1));
  const trends = await getTrends(viewer, repositoryId);
  expect(trends.points.map(({ number }) => number)).toEqual([3, 1, 2]);
  expect(movements(trends)).toEqual([
    [0, 0, 0, 0],
    [50, 0, 1, 1],
    [25, 1, 0, 0],
  ]);
});

test("a period starts from the score and the open findings that came before it", async () => {
  const viewer = await seedOrganization();
  const { repositoryId } = await seedHistory(viewer, HISTORY);
  const age = "UPDATE runs SET created_at = 'epoch' WHERE repository_id = $1 AND number < 3";
  await services.sql(age, [repositoryId]);
  expect(await getTrends(viewer, repositoryId, { since: new Date(1000) })).toMatchObject({
    startingScore: 50,
    points: [{ number: 3, previousNumber: 2, open: { high: 1, medium: 2 } }],
  });
});

test("a dismissed finding is in no count but its own, here or in the list of repositories", async () => {
  const viewer = await seedOrganization();
  const { repositoryId } = await seedHistory(viewer, HISTORY);
  const dismissal = { findingIds: ["severe"], kind: "equivalent", reason: "The same." };
  await dismissFindings(viewer, { repositoryId, ...dismissal });
  const trends = await getTrends(viewer, repositoryId);
  expect(movements(trends)).toEqual([
    [0, 0, 0, 0],
    [50, 0, 0, 1],
    [25, 0, 0, 0],
  ]);
  expect(trends).toMatchObject({ dismissed: 1, open: [{ high: 0, medium: 2 }] });
  expect((await getOrganization(viewer, viewer.organizationId)).repositories.items).toMatchObject([
    { recentScores: [0, 50, 25], openFindings: 2 },
  ]);
});

test("each branch has its own trends", async () => {
  const viewer = await seedOrganization();
  await seedHistory(viewer, HISTORY.slice(1, 2), { branch: "release" });
  const { repositoryId } = await seedHistory(viewer, HISTORY);
  const trendsOf = (branch) => getTrends(viewer, repositoryId, { branch });
  expect((await trendsOf("release")).points).toMatchObject([
    { score: 50, open: { high: 0, medium: 2 } },
  ]);
  expect(await trendsOf("none")).toMatchObject({ head: null, points: [], open: [] });
});
