import { afterAll, beforeAll, expect, test } from "vitest";
import {
  ForbiddenError,
  InvalidInputError,
  NotFoundError,
  dismissFindings,
  getFinding,
  getRunFile,
  listFindings,
  restoreFindings,
} from "../index.ts";
import { reportWith, seedHistory, seedPullRequestRun } from "../testing/seed-history.ts";
import { seedFinishedRun, seedMember, seedOrganization } from "../testing/seed.ts";
import { startTestServices } from "../testing/test-services.ts";

let services;
beforeAll(async () => {
  services = await startTestServices();
});
afterAll(() => services.stop());

const REASON = { kind: "equivalent", reason: "Both give the same total." };

/** By its third run the repository has a finding in every state. */
async function everyState() {
  const viewer = await seedOrganization();
  const run = (back, gone, more) => ({
    "src/a.py": { still: "Survived", back, gone },
    "src_old/b.py": { severe: "NoCoverage", ...more },
  });
  const { repositoryId, runId } = await seedHistory(viewer, [
    run("Survived", "Survived"),
    run("Killed", "Survived"),
    run("Survived", "Killed", { fresh: "Survived" }),
  ]);
  const listed = async (filters) =>
    (await listFindings(viewer, repositoryId, filters)).items.map(({ id }) => id);
  return { viewer, repositoryId, runId, listed };
}

test("the list gives each finding's state and the run that it dates from, the severe first", async () => {
  const { viewer, repositoryId, listed } = await everyState();
  const { items, counts } = await listFindings(viewer, repositoryId);
  expect(items.map(({ id, state, since }) => [id, state, since.number])).toEqual([
    ["severe", "still", 1],
    ["back", "back", 3],
    ["still", "still", 1],
    ["fresh", "new", 3],
  ]);
  expect(counts).toEqual({ open: 4, new: 1, back: 1, gone: 1, dismissed: 0 });
  expect(await listed({ state: "gone" })).toEqual(["gone"]);
  expect(await listed({ sort: "newest" })).toEqual(["back", "fresh", "severe", "still"]);
});

test("filters narrow the list, and a search takes wildcards as letters", async () => {
  const { listed } = await everyState();
  expect(await listed({ severity: "high" })).toEqual(["severe"]);
  expect(await listed({ file: "src" })).toEqual(["back", "still"]);
  expect(await listed({ search: "FAULT b.py fre" })).toEqual(["fresh"]);
  expect(await listed({ search: "src_" })).toEqual(["severe", "fresh"]);
  expect(await listed({ search: "%" })).toEqual([]);
  expect(await listed({ search: "\\\0" })).toEqual([]);
  expect(await listed({ branch: "other" })).toEqual([]);
});

test("pages hold every finding once, and a page past the end gives the last", async () => {
  const viewer = await seedOrganization();
  const ids = Array.from({ length: 101 }, (_, index) => `f${index}`);
  const faults = Object.fromEntries(ids.map((id) => [id, "Survived"]));
  const { repositoryId } = await seedHistory(viewer, [{ "a.py": faults }]);
  const pages = await Promise.all(
    [1, 2, 1e15].map((page) => listFindings(viewer, repositoryId, { page })),
  );
  expect(pages.map(({ page }) => page)).toEqual([1, 2, 3]);
  expect(pages.flatMap(({ items }) => items.map(({ id }) => id))).toEqual(ids.toSorted());
});

test("many are dismissed at once, stay so in later runs, and can be restored", async () => {
  const { viewer, repositoryId, listed } = await everyState();
  const writer = await seedMember(viewer.organizationId, "writer");
  await dismissFindings(writer, { repositoryId, findingIds: ["still", "back"], ...REASON });
  const later = { "src/a.py": { still: "Survived", back: "Survived" } };
  const { runId } = await seedHistory(viewer, [later], { from: 4 });

  expect(await listed({})).toEqual([]);
  expect(await listed({ state: "dismissed" })).toEqual(["back", "still"]);
  expect((await getFinding(viewer, repositoryId, "back")).dismissal).toMatchObject({
    ...REASON,
    by: "writer",
  });
  const { faults } = await getRunFile(viewer, runId, "src/a.py");
  expect(faults[0].finding).toEqual({ id: "still", state: "still", dismissed: true, repositoryId });

  await restoreFindings(writer, { repositoryId, findingIds: ["back"] });
  expect(await listed({})).toEqual(["back"]);
});

test("a dismissal that is refused changes nothing", async () => {
  const { viewer, repositoryId, listed } = await everyState();
  const reader = await seedMember(viewer.organizationId, "reader");
  const dismiss = (who, changes) =>
    dismissFindings(who, { repositoryId, findingIds: ["still"], ...REASON, ...changes });
  await expect(dismiss(reader)).rejects.toThrow(ForbiddenError);
  await expect(dismiss(await seedOrganization())).rejects.toThrow(NotFoundError);
  await expect(dismiss(viewer, { findingIds: ["still", "none"] })).rejects.toThrow(NotFoundError);
  for (const changes of [{ reason: " " }, { reason: "a".repeat(501) }, { findingIds: [] }]) {
    await expect(dismiss(viewer, changes)).rejects.toThrow(InvalidInputError);
  }
  expect(await listed({ state: "dismissed" })).toEqual([]);
});

test("a finding's timeline is newest first, and its fault comes from a run that missed it", async () => {
  const { viewer, repositoryId } = await everyState();
  const back = await getFinding(viewer, repositoryId, "back");
  expect(back.timeline.map(({ type, run }) => `${type} ${run.number}`)).toEqual([
    "back 3",
    "caught 2",
    "new 1",
  ]);
  expect(back).toMatchObject({ state: "back", sighting: { run: { number: 3 }, path: "src/a.py" } });
  expect(await getFinding(viewer, repositoryId, "gone")).toMatchObject({
    state: "gone",
    sighting: { run: { number: 2 }, mutant: { status: "Survived" } },
  });
  expect((await getFinding(viewer, repositoryId, "fresh")).state).toBe("new");
  await expect(getFinding(viewer, repositoryId, "none")).rejects.toThrow(NotFoundError);
});

test("a finding that the last run left out is shown as the run that opened it had it", async () => {
  const viewer = await seedOrganization();
  const history = [{ "a.py": { f: "Survived" } }, { "a.py": { f: "Pending" } }];
  const { repositoryId } = await seedHistory(viewer, history);
  expect(await getFinding(viewer, repositoryId, "f")).toMatchObject({
    state: "still",
    sighting: { run: { number: 1 } },
  });
});

test("a finding that only a pull request has had is on no list, and has a page all the same", async () => {
  const viewer = await seedOrganization();
  const { repositoryId } = await seedHistory(viewer, [{ "a.py": { old: "Killed" } }]);
  const report = reportWith({ "a.py": { old: "Killed", proposed: "Survived" } });
  await seedPullRequestRun(viewer, report, { baseSha: "1" });
  expect((await listFindings(viewer, repositoryId)).items).toEqual([]);
  expect(await getFinding(viewer, repositoryId, "proposed")).toMatchObject({
    branch: null,
    state: null,
    timeline: [{ type: "proposed", run: { number: 2 } }],
    sighting: { mutant: { id: "proposed" } },
  });
});

test("the fingerprint that a fault has after its file moved opens its finding", async () => {
  const viewer = await seedOrganization();
  const { repositoryId } = await seedHistory(viewer, [{ "a.py": { first: "Survived" } }]);
  const report = reportWith({ "moved.py": { first: "Survived" } });
  report.files["moved.py"].mutants[0].id = "later";
  await seedFinishedRun(viewer, { report }, { depth: 2 });
  expect(await getFinding(viewer, repositoryId, "later")).toMatchObject({
    id: "first",
    sighting: { path: "moved.py", mutant: { id: "later" } },
  });
});

test("a finding that went and came back is listed once, under the file that it has moved to", async () => {
  const viewer = await seedOrganization();
  const { repositoryId } = await seedHistory(viewer, [
    { "a.py": { first: "Survived" } },
    { "a.py": { first: "Killed" } },
    { "a.py": { first: "Survived" } },
    { "moved.py": { first: "Survived" } },
  ]);
  const countsIn = async (file) => (await listFindings(viewer, repositoryId, { file })).counts;
  expect(await countsIn("moved.py")).toEqual({ open: 1, new: 0, back: 1, gone: 0, dismissed: 0 });
  expect(await countsIn("a.py")).toEqual({ open: 0, new: 0, back: 0, gone: 0, dismissed: 0 });
});

test("what was dismissed on a pull request is listed as dismissed, before its merge and after", async () => {
  const viewer = await seedOrganization();
  const { repositoryId } = await seedHistory(viewer, [{ "a.py": { old: "Killed" } }]);
  const report = reportWith({ "a.py": { old: "Killed", proposed: "Survived" } });
  await seedPullRequestRun(viewer, report, { baseSha: "1" });
  await dismissFindings(viewer, { repositoryId, findingIds: ["proposed"], ...REASON });
  const dismissed = () => listFindings(viewer, repositoryId, { state: "dismissed" });
  const counts = { open: 0, dismissed: 1 };
  expect(await dismissed()).toMatchObject({ counts, items: [{ id: "proposed", state: null }] });
  await seedFinishedRun(viewer, { report }, { depth: 2 });
  expect(await dismissed()).toMatchObject({ counts, items: [{ id: "proposed", state: "new" }] });
});
