import type { ScoreReport } from "@proctor/core";
import { forgetPlans, toBlob, writeBlobs, type RunRow, type Transaction } from "@proctor/db";
import { readReport } from "../reports/stored-report.ts";
import { examinationOf, type Examination } from "./examination.ts";
import { readSpansFrom } from "./read-spans.ts";
import { reviseSpans, type Revision } from "./revise-spans.ts";

/** Records what a run saw, in the same few statements for any size. Needs the repository locked. */
export async function updateFindings(
  tx: Transaction,
  run: RunRow,
  report: ScoreReport,
): Promise<{ scopeHash: string }> {
  if (run.position === null) throw new Error("A run cannot have a report before a commit.");
  const examination = examinationOf(run.id, report);
  const spans = await readSpansFrom(tx, run);
  const revision = await reviseSpans(examination, {
    spansAcross: spans.filter((span) => !span.opensLater),
    spansAfter: spans.filter((span) => span.opensLater),
    runsAfter: runsAfter(tx, run, run.position),
  });

  const known = new Set(spans.map((span) => span.findingId));
  const fresh = [...examination.missed.values()].filter(({ findingId }) => !known.has(findingId));
  await tx.$executeRaw`
    INSERT INTO findings (organization_id, repository_id, kind, id, path, description)
    SELECT ${run.organizationId}::uuid, ${run.repositoryId}::uuid, 'fault', * FROM unnest(
      ${fresh.map((finding) => finding.findingId)}::text[],
      ${fresh.map((finding) => finding.path)}::text[],
      ${fresh.map((finding) => finding.description)}::text[])
    ON CONFLICT DO NOTHING`;
  await forgetPlans(tx);
  await writeSpans(tx, run, revision);

  const scope = toBlob(examination.scope);
  await writeBlobs(tx, run, [scope]);
  return { scopeHash: scope.hash };
}

async function* runsAfter(tx: Transaction, run: RunRow, depth: number): AsyncIterable<Examination> {
  const later = await tx.run.findMany({
    where: {
      repositoryId: run.repositoryId,
      branch: run.branch,
      status: "succeeded",
      OR: [{ position: { gt: depth } }, { position: depth, number: { gt: run.number } }],
    },
    orderBy: [{ position: "asc" }, { number: "asc" }],
  });
  for (const next of later) yield examinationOf(next.id, await readReport(tx, next));
}

async function writeSpans(tx: Transaction, run: RunRow, { removed, added }: Revision) {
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
