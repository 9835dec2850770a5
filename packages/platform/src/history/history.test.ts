import { afterAll, beforeAll, expect, test } from "vitest";
import { compareRuns, getRepository, getRunContext, startRun } from "../index.ts";
import { reportWith, seedHistory, seedPullRequestRun } from "../testing/seed-history.ts";
import { seedOrganization } from "../testing/seed.ts";
import { startTestServices } from "../testing/test-services.ts";

let services;
beforeAll(async () => {
  services = await startTestServices();
});
afterAll(() => services.stop());

/** Runs 1 to 3 are of main, run 4 of a pull request from run 3, and run 5 is queued. */
async function history() {
  const viewer = await seedOrganization();
  const same = { "same.py": { s: "Survived" } };
  const { repositoryId } = await seedHistory(viewer, [
    { ...same, "a.py": { f: "Survived", g: "Survived" } },
    { ...same, "a.py": { f: "Killed", g: "Killed" } },
    { ...same, "a.py": { f: "Survived", g: "Killed" }, "b.py": { h: "Survived" } },
  ]);
  const report = reportWith({ "b.py": { h: "Killed", i: "Survived" } }, { wholeRepository: false });
  const pullRequest = await seedPullRequestRun(viewer, report, { baseSha: "3" });
  await startRun(viewer, { repositoryId });
  async function only(base, head) {
    const sideOf = async (side) => {
      const { differences } = await compareRuns(viewer, repositoryId, { base, head, side });
      return differences.findings.items.map(({ id }) => id);
    };
    return { base: await sideOf("base"), head: await sideOf("head") };
  }
  return { viewer, repositoryId, pullRequest, only };
}

test("two runs differ by the findings open at one alone, whatever happened between", async () => {
  const { only } = await history();
  expect(await only(1, 3)).toEqual({ base: ["g"], head: ["h"] });
  expect(await only(3, 1)).toEqual({ base: ["h"], head: ["g"] });
  expect(await only(2, 2)).toEqual({ base: [], head: [] });
});

test("a pull request's run stands for its base with its own differences", async () => {
  const { viewer, pullRequest, only } = await history();
  expect(await only(3, 4)).toEqual({ base: ["h"], head: ["i"] });
  expect(await only(2, 4)).toEqual({ base: [], head: ["f", "i"] });
  expect(await getRunContext(viewer, pullRequest.runId)).toMatchObject({
    base: { number: 3 },
    counts: { new: 1, gone: 1 },
  });
});

test("with no choice, the branch's last scored run is compared with the one before it", async () => {
  const { viewer, repositoryId } = await history();
  expect(await compareRuns(viewer, repositoryId)).toMatchObject({
    base: { number: 2 },
    head: { number: 3 },
    differences: {
      files: [{ path: "a.py" }, { path: "b.py", base: null }],
      findings: { isSuccession: true },
    },
  });
});

test("a run with no score, or no run, gives no differences", async () => {
  const { viewer, repositoryId } = await history();
  for (const head of [5, 6, 1e99]) {
    expect((await compareRuns(viewer, repositoryId, { base: 1, head })).differences).toBeNull();
  }
});

test("the history is filtered by branch, origin and status, and searched", async () => {
  const { viewer, repositoryId } = await history();
  const numbers = async (filters) =>
    (await getRepository(viewer, repositoryId, filters)).runs.map(({ number }) => number);
  expect(await numbers({ branch: "main", before: 3 })).toEqual([2, 1]);
  expect(await numbers({ origin: "pull_request" })).toEqual([4]);
  expect(await numbers({ statuses: ["queued", "running"] })).toEqual([5]);
  expect(await numbers({ search: "COMMIT 2" })).toEqual([2]);
  expect(await numbers({ search: "#7" })).toEqual([4]);
  expect(await numbers({ search: "FFF" })).toEqual([4]);
  expect(await numbers({ search: "%" })).toEqual([]);
});
