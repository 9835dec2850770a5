import {
  severityRater,
  tally,
  type ReportFile,
  type Tally,
} from "../../packages/core/src/index.ts";
import { readBlob, toBlob, withTenant, writeBlobs } from "../../packages/db/src/index.ts";
import type { RunRow, Transaction } from "../../packages/db/src/index.ts";
import { found } from "../../packages/platform/src/access/errors.ts";
import { readManifest } from "../../packages/platform/src/reports/stored-report.ts";
import { digest } from "../measure/statistics.ts";
import type { GeneratedCode } from "./generated-code.ts";

export function commitOf(number: number): { sha: string; subject: string; depth: number } {
  const sha = digest(["commit", number]).repeat(3).slice(0, 40);
  return { sha, subject: `Revise the rules, step ${number}`, depth: number };
}

/**
 * Writes the rows that a worker would for the commit after `previous`, working on the one changed
 * file alone. A worker's way takes seconds for each report of this size.
 */
export function writeNextRun(code: GeneratedCode, previous: RunRow): Promise<RunRow> {
  return withTenant(previous.organizationId, async (tx) => {
    const number = previous.number + 1;
    const path = code.commit(number);
    const file = code.file(path);
    const manifest = await readManifest(tx, previous);
    const entry = found(manifest.files.find((each) => each.path === path));
    const before = await readBlob<ReportFile>(tx, previous, entry.hash);

    const blob = toBlob(file);
    Object.assign(entry, { hash: blob.hash, tally: tally(file.mutants) });
    const report = toBlob(manifest);
    await writeBlobs(tx, previous, [blob, report]);
    const { organizationId, repositoryId, branch, findingsHash } = previous;
    const { sha: commitSha, subject: commitSubject } = commitOf(number);
    const run = await tx.run.create({
      data: {
        organizationId,
        repositoryId,
        number,
        kind: "score",
        status: "succeeded",
        branch,
        position: number,
        commitSha,
        commitSubject,
        committedAt: new Date(),
        tally: sumOf(manifest.files.map((each) => each.tally)),
        reportHash: report.hash,
        findingsHash,
        steps: { create: { kind: "score", status: "finished" } },
      },
    });
    await writeSpans(tx, run, path, { before, after: file });
    return run;
  });
}

function sumOf(tallies: Tally[]): Tally {
  const caught = tallies.reduce((sum, each) => sum + each.caught, 0);
  const missed = tallies.reduce((sum, each) => sum + each.missed, 0);
  return { ...tally([]), caught, missed, score: (100 * caught) / (caught + missed) };
}

async function writeSpans(
  tx: Transaction,
  run: RunRow,
  path: string,
  { before, after }: Record<"before" | "after", ReportFile>,
): Promise<void> {
  const owner = { organizationId: run.organizationId, repositoryId: run.repositoryId };
  const wasMissed = before.mutants
    .filter(({ status }) => status === "Survived")
    .map(({ id }) => id);
  const statuses = new Map(after.mutants.map(({ id, status }) => [id, status]));
  for (const [goneReason, status] of [
    ["caught", "Killed"],
    ["removed", undefined],
  ] as const) {
    const ids = wasMissed.filter((id) => statuses.get(id) === status);
    await tx.findingSpan.updateMany({
      where: { ...owner, findingId: { in: ids }, closedRunId: null },
      data: { closedRunId: run.id, goneReason },
    });
  }

  const opened = after.mutants.filter(
    ({ id, status }) => status === "Survived" && !wasMissed.includes(id),
  );
  const severityOf = severityRater(after);
  await tx.finding.createMany({
    skipDuplicates: true,
    data: opened.map((mutant) => ({
      ...owner,
      id: mutant.id,
      kind: "fault",
      path,
      description: mutant.description,
      severity: severityOf(mutant),
      firstRunId: run.id,
    })),
  });
  await tx.findingSpan.createMany({
    data: opened.map(({ id }) => ({
      ...owner,
      findingId: id,
      branch: found(run.branch),
      openedRunId: run.id,
    })),
  });
}
