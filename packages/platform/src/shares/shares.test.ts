import { failureKind } from "@proctor/core";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import {
  InvalidInputError,
  NotFoundError,
  createShare,
  getRunFile,
  getRunOverview,
  listShares,
  openShare,
  openSharedFile,
  recordProgress,
  revokeShare,
} from "../index.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { seedFinishedRun, seedOrganization, seedRunningRun } from "../testing/seed.ts";
import { startTestServices } from "../testing/test-services.ts";

let services, viewer;
beforeAll(async () => {
  services = await startTestServices();
});
beforeEach(async () => {
  viewer = await seedOrganization();
});
afterAll(() => services.stop());

const origin = { source: "/srv/private/shop", subject: "SECRET subject" };

/** Everything that can quote source says SECRET. */
function secretReport() {
  const quoting = (id, status) =>
    mutant(`SECRET-${id}`, status, {
      replacement: "SECRET",
      description: "SECRET",
      statusReason: `SECRET ${id}`,
      enclosing: "SECRET",
      coveredBy: ["SECRET"],
      killedBy: ["SECRET"],
      addedLater: "SECRET",
    });
  const report = reportOf(
    { "a.py": [quoting(1, "Survived"), quoting(2, "Ignored"), quoting(3, "Ignored")] },
    { unsampled: 7, flakyTests: ["SECRET"], skippedFiles: [{ path: "b.py", reason: "SECRET" }] },
  );
  report.files["a.py"].source = "SECRET";
  report.testFiles["SECRET.py"] = { tests: [{ id: "SECRET", name: "SECRET" }] };
  return report;
}

const share = ({ runId }, more) =>
  createShare(viewer, { runId, expiresAt: null, includeSource: true, ...more });

test("a link shows its own run as members see it, and no id that leads elsewhere", async () => {
  const run = await seedFinishedRun(viewer, { report: secretReport() }, origin);
  const { token } = await share(run);
  await seedFinishedRun(viewer, { report: reportOf({ "later.py": [] }) }, origin);

  const shared = await openShare(token);
  expect(shared.run).toMatchObject({ number: 1, repositoryName: "shop" });
  expect(shared.overview).toEqual(await getRunOverview(viewer, run.runId));
  const file = await getRunFile(viewer, run.runId, "a.py");
  // A finding names its repository, and tells of other runs.
  const faults = file.faults.map((fault) => ({ ...fault, finding: undefined }));
  expect(await openSharedFile(token, "a.py")).toEqual({ ...file, faults });
  expect(JSON.stringify(shared)).not.toMatch(/private|[\da-f]{8}-[\da-f]{4}-/);
  await expect(openSharedFile(token, "later.py")).rejects.toThrow(NotFoundError);
});

test("with source left out, a link keeps places and verdicts and quotes nothing", async () => {
  const run = await seedFinishedRun(viewer, { report: secretReport() }, origin);
  const { token } = await share(run, { includeSource: false });
  const [shared, file] = [await openShare(token), await openSharedFile(token, "a.py")];
  expect(JSON.stringify([shared, file])).not.toMatch(/SECRET|private/);
  expect(shared.overview).toMatchObject({
    tally: { missed: 1 },
    skippedFaults: [{ verdict: "skipped", count: 2 }],
    flakyTestCount: 1,
    unsampled: 7,
  });
  expect(file.faults[0]).toMatchObject({ verdict: "missed", location: { start: { line: 1 } } });
});

test.each(failureKind.options)("a shared %s failure names no local path", async (kind) => {
  const text = `SECRET in ${origin.source}/a.py`;
  const failure = { kind, message: text, details: [text], advice: text, log: text };
  const run = await seedFinishedRun(viewer, { failure }, origin);

  const without = await openShare((await share(run, { includeSource: false })).token);
  expect(without).toMatchObject({ run: { failure: { kind } }, overview: null });
  expect(JSON.stringify(without)).not.toMatch(/SECRET|private/);
  const withSource = await openShare((await share(run)).token);
  expect(JSON.stringify(withSource)).not.toContain("private");
  if (kind === "red-baseline") expect(withSource.run.failure.log).toBe("SECRET in …/a.py");
  if (kind === "install-failed") expect(withSource.run.failure.log).toBeUndefined();
});

test("a shared run in progress shows its phase, in words of our own", async () => {
  const attempt = await seedRunningRun(viewer, origin);
  await recordProgress(attempt, { type: "progress", phase: "install", message: "SECRET" });
  const { run } = await openShare((await share(attempt)).token);
  expect(run.progress).toMatchObject({ phase: "install", message: "Installing dependencies" });
});

test("revoking or expiry ends one link and leaves the others", async () => {
  const run = await seedFinishedRun(viewer, { report: secretReport() });
  const expiresAt = new Date(Date.now() + 3_600_000);
  const revoked = await share(run);
  const expired = await share(run, { expiresAt });
  const live = await share(run, { expiresAt });
  await revokeShare(viewer, revoked.id);
  await services.sql("UPDATE shares SET expires_at = 'epoch' WHERE id = $1", [expired.id]);

  for (const token of [revoked.token, expired.token, "0".repeat(48), live.id, "", "%\0"]) {
    await expect(openShare(token)).rejects.toThrow(NotFoundError);
    await expect(openSharedFile(token, "a.py")).rejects.toThrow(NotFoundError);
  }
  expect(await openShare(live.token)).toMatchObject({ expiresAt });
  expect(await listShares(viewer, run.runId)).toMatchObject([
    { state: "live", token: live.token },
    { state: "expired" },
    { state: "revoked" },
  ]);
});

test.each([0, NaN, 8e15])("an expiry at %d ms is refused", async (time) => {
  const run = await seedRunningRun(viewer);
  await expect(share(run, { expiresAt: new Date(time) })).rejects.toThrow(InvalidInputError);
});
