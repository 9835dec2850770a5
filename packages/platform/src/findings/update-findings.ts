import type { Churn, IdentifiedReport, ScoreReport } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";
import { baseOf } from "../history/branches.ts";
import { storeShortlist } from "../shortlist/store-shortlist.ts";
import { examinationOf, type Examination } from "./examination.ts";
import { identifyReport } from "./identify-report.ts";
import { lastScoredOn, scoredRunsAfter } from "./neighbours.ts";
import { readSpansFrom } from "./read-spans.ts";
import { reviseSpans, type Revision } from "./revise-spans.ts";
import { readIdentifiedReport, storeRunRecord } from "./run-record.ts";
import { storeFindings } from "./store-findings.ts";

/** Records what a run saw, in the same few statements for any size. Needs the repository locked. */
export async function updateFindings(
  tx: Transaction,
  run: RunRow,
  report: ScoreReport,
  churn: Churn = new Map(),
): Promise<{ findingsHash: string; shortlistHash: string }> {
  const { defaultBranch } = await tx.repository.findUniqueOrThrow({
    where: { id: run.repositoryId },
  });
  const later = await scoredRunsAfter(tx, run);
  // A worker's run would lend an upload its ids, and so let it write to the workers' findings.
  const isUpload = run.origin === "upload";
  const earlier =
    (await baseOf(tx, run)) ?? (isUpload ? null : await lastScoredOn(tx, run, defaultBranch));
  const neighbours: IdentifiedReport[] = [];
  for (const each of [earlier, later[0]]) {
    if (each) neighbours.push(await readIdentifiedReport(tx, each));
  }
  const identified = await identifyReport(tx, run, report, neighbours);

  const examination = examinationOf(run.id, identified);
  const spans = await readSpansFrom(tx, run);
  const revision = await reviseSpans(examination, {
    spansAcross: spans.filter((span) => !span.opensLater),
    spansAfter: spans.filter((span) => span.opensLater),
    runsAfter: examinationsOf(tx, later),
  });

  const stored = new Map(spans.map((span) => [span.findingId, span]));
  const changed = [...examination.missed.values()].filter((sighting) =>
    (["path", "description", "severity"] as const).some(
      (field) => stored.get(sighting.findingId)?.[field] !== sighting[field],
    ),
  );
  const rewrite = later.length === 0 && (isUpload || run.branch === (defaultBranch ?? run.branch));
  await storeFindings(tx, run, changed, { aliases: identified.aliases, rewrite });
  await writeSpans(tx, run, revision);
  return {
    findingsHash: await storeRunRecord(tx, run, identified),
    shortlistHash: await storeShortlist(tx, run, identified, churn),
  };
}

async function* examinationsOf(tx: Transaction, runs: RunRow[]): AsyncIterable<Examination> {
  for (const run of runs) yield examinationOf(run.id, await readIdentifiedReport(tx, run));
}

export async function writeSpans(
  tx: Transaction,
  run: RunRow,
  { removed, added }: Revision,
): Promise<void> {
  // One array to look up in, not a join, whose plan would rest on statistics that may be stale.
  await tx.$executeRaw`
    DELETE FROM finding_spans
    WHERE repository_id = ${run.repositoryId}::uuid AND opened_run_id::text || finding_id
      = ANY (${removed.map((span) => span.openedRunId + span.findingId)}::text[])`;
  await tx.$executeRaw`
    INSERT INTO finding_spans
      (organization_id, repository_id, branch, finding_id, opened_run_id, closed_run_id, gone_reason)
    SELECT ${run.organizationId}::uuid, ${run.repositoryId}::uuid, ${run.branch}, * FROM unnest(
      ${added.map((span) => span.findingId)}::text[],
      ${added.map((span) => span.openedRunId)}::uuid[],
      ${added.map((span) => span.closedRunId)}::uuid[],
      ${added.map((span) => span.goneReason)}::gone_reason[])`;
}
