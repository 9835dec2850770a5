import { identifyFaults, type IdentifiedReport, type ScoreReport } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";

/** Gives a run's faults the ids that they have in its neighbours, or had before. */
export async function identifyReport(
  tx: Transaction,
  { repositoryId }: RunRow,
  report: ScoreReport,
  neighbours: IdentifiedReport[],
): Promise<IdentifiedReport> {
  const rows = await tx.$queryRaw<{ fingerprint: string; id: string }[]>`
    SELECT fingerprint, finding_id AS id FROM finding_aliases
    WHERE repository_id = ${repositoryId}::uuid`;
  const known = new Map(rows.map(({ fingerprint, id }) => [fingerprint, id]));
  return { report, aliases: identifyFaults(report, neighbours, known) };
}
