import type { CheckReport, GateName } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import type { Examination } from "../findings/examination.ts";
import type { Severity } from "../findings/finding.ts";
import { reviseSpans } from "../findings/revise-spans.ts";
import { writeSpans } from "../findings/update-findings.ts";
import { seriesInto, storedIdOf } from "./check-result.ts";

/** High where the tests were made to notice less, or to agree with a fault. */
const SEVERITIES: Record<GateName, Severity> = {
  scope: "medium",
  policy: "high",
  ownership: "high",
  validation: "medium",
  strength: "high",
};

/**
 * Fits a check's blocking findings into its pull request's history. A newer commit cancels an older
 * one's check, so they end in order. Recording one again replaces what it recorded before.
 */
export async function recordCheckFindings(
  tx: Transaction,
  run: RunRow,
  report: CheckReport,
): Promise<void> {
  const { organizationId, repositoryId, id: runId } = run;
  const pullNumber = found(run.pullNumber);
  const branch = seriesInto(run.baseBranch);
  const rows = report.findings
    .filter(({ blocking }) => blocking)
    .map(({ id, gate, file, message }) => ({
      id: storedIdOf(id, pullNumber),
      gate,
      path: file,
      description: message,
      severity: SEVERITIES[gate],
    }));
  await tx.finding.createMany({
    data: rows.map((row) => ({
      ...row,
      organizationId,
      repositoryId,
      kind: "check",
      firstRunId: runId,
    })),
    skipDuplicates: true,
  });

  const ofPull = { repositoryId, openedRun: { kind: "check", repositoryId, pullNumber } } as const;
  await tx.findingSpan.deleteMany({ where: { openedRunId: runId } });
  await tx.findingSpan.updateMany({
    where: { closedRunId: runId },
    data: { closedRunId: null, goneReason: null },
  });
  await tx.findingSpan.updateMany({
    where: { ...ofPull, branch: { not: branch } },
    data: { branch },
  });
  const open = await tx.findingSpan.findMany({
    where: { ...ofPull, closedRunId: null },
    include: { finding: { select: { gate: true } } },
  });

  const ranToTheEnd = report.gates.filter(
    ({ missing }) => missing.length === 0 && report.omitted === 0,
  );
  const examined = new Set(
    open.flatMap(({ findingId, finding }) =>
      ranToTheEnd.some(({ name }) => name === finding.gate) ? findingId : [],
    ),
  );
  const missed: Examination["missed"] = new Map(
    rows.map(({ id, ...row }) => [id, { ...row, findingId: id, fingerprint: id }]),
  );
  const observe: Examination["observe"] = ({ findingId }) => {
    if (missed.has(findingId)) return "missed";
    return examined.has(findingId) ? "removed" : "unexamined";
  };
  const spansAcross = open.map((span) => ({ ...span, goneReason: null }));
  const history = { spansAcross, spansAfter: [], runsAfter: [] };
  await writeSpans(tx, { ...run, branch }, await reviseSpans({ runId, missed, observe }, history));
}
