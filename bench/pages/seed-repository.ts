import { withTenant } from "../../packages/db/src/index.ts";
import {
  dismissFindings,
  localViewer,
  replaceBadgeToken,
} from "../../packages/platform/src/index.ts";
import { seedPullRequestRun } from "../../packages/platform/src/testing/seed-history.ts";
import { seedFinishedRun } from "../../packages/platform/src/testing/seed.ts";
import { GeneratedCode } from "./generated-code.ts";
import { measureStorage } from "./measure-storage.ts";
import { commitOf, writeNextRun } from "./write-history.ts";

const RUNS = 1000;
const DISMISSED = 500;
/** How many files each of the last runs changes. */
const LAST_CHANGES = [0, 10, 1];

export interface Seeded {
  organizationId: string;
  repositoryId: string;
  badgeToken: string;
  /** Of the branch, oldest first. */
  runIds: string[];
  pullRequestRunId: string;
  /** A hundred, from all over the repository. */
  findingIds: string[];
  findings: number;
  openFindings: number;
  /** What the runs that went a worker's way added. */
  growth: { name: string; findingRows: number; bytes: number }[];
}

/** Fills the empty database that the settings name with one repository of the local user's. */
export async function seedRepository(): Promise<Seeded> {
  const viewer = await localViewer();
  const { organizationId } = viewer;
  const code = new GeneratedCode();
  const growth: Seeded["growth"] = [];

  async function scoreAsWorker(name: string, number: number): Promise<string> {
    const before = await measureStorage(organizationId);
    const report = code.report();
    // No two real runs take as long as each other, so no two share a report's first blob.
    report.proctor.seconds = number;
    const commit = { ...commitOf(number), committedAt: new Date() };
    const { runId } = await seedFinishedRun(viewer, { report }, commit);
    const { findingRows, bytes } = await measureStorage(organizationId);
    growth.push({
      name,
      findingRows: findingRows - before.findingRows,
      bytes: bytes - before.bytes,
    });
    return runId;
  }

  const id = await scoreAsWorker("The first run", 1);
  let run = await withTenant(organizationId, (tx) => tx.run.findUniqueOrThrow({ where: { id } }));
  const { repositoryId } = run;
  const runIds = [id];
  while (runIds.length < RUNS - LAST_CHANGES.length) {
    run = await writeNextRun(code, run);
    runIds.push(run.id);
  }
  for (const files of LAST_CHANGES) {
    const number = runIds.length + 1;
    for (let file = 0; file < files; file += 1) code.commit(10 * number + file);
    runIds.push(await scoreAsWorker(`A run with ${files} of the files changed`, number));
  }
  const proposal = code.report(code.commit(RUNS + 1));
  const pullRequest = await seedPullRequestRun(viewer, proposal, { baseSha: commitOf(RUNS).sha });

  const { ids, openFindings } = await withTenant(organizationId, async (tx) => {
    // Spread over 80 days, so that the default period draws every run.
    await tx.$executeRaw`
      UPDATE runs SET created_at = now() - (${RUNS + 1}::int - number) * interval '115 minutes'`;
    await tx.$executeRaw`UPDATE runs SET started_at = created_at - interval '4 minutes', finished_at = created_at`;
    // The worker would otherwise score the bundled example while pages are timed.
    await tx.organization.updateMany({ data: { exampleQueuedAt: new Date() } });
    const rows = await tx.finding.findMany({ select: { id: true }, orderBy: { id: "asc" } });
    const open = await tx.findingSpan.count({ where: { closedRunId: null } });
    return { ids: rows.map((row) => row.id), openFindings: open };
  });
  const dismissal = { kind: "equivalent", reason: "Both give the same total." } as const;
  await dismissFindings(viewer, { repositoryId, findingIds: ids.slice(-DISMISSED), ...dismissal });
  return {
    organizationId,
    repositoryId,
    badgeToken: await replaceBadgeToken(viewer, repositoryId),
    runIds,
    pullRequestRunId: pullRequest.runId,
    findingIds: ids.slice(0, 100),
    findings: ids.length,
    openFindings,
    growth,
  };
}
