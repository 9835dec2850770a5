import { verdictOf, type ReportFile, type Tally } from "@proctor/core";
import { readBlobs, storableText, type RunRow, type Transaction } from "@proctor/db";
import { readManifest } from "../reports/stored-report.ts";
import { isInSeries } from "../runs/run.ts";
import { findingIdOf } from "./examination.ts";
import type { RunFinding } from "./finding.ts";
import { countDifferences, readDifferences } from "./read-differences.ts";
import { readAliases } from "./run-record.ts";

type Row = Pick<RunFinding, "id" | "path" | "description" | "severity" | "dismissed">;
type Seen = Pick<RunFinding, "faultId" | "path" | "description"> & { isMissed: boolean };

/** The findings that a run examined and either saw or ended, by path. */
export async function readRunFindings(
  tx: Transaction,
  run: RunRow,
  only: { path?: string } = {},
): Promise<RunFinding[]> {
  if (run.origin === "trial") return [];
  const faults = await readFaults(tx, run, only.path);
  const missed = [...faults].filter(([, { isMissed }]) => isMissed).map(([id]) => id);
  const differences = await readDifferences(tx, run, missed);
  const gone = new Map(differences.gone.map(({ id, reason }) => [id, reason]));
  const states = new Map<string, RunFinding["state"]>([
    ...differences.new.map((id) => [id, "new"] as const),
    ...differences.back.map((id) => [id, "back"] as const),
    ...differences.gone.map(({ id }) => [id, "gone"] as const),
  ]);
  const uncompared = new Set(differences.uncompared);
  return (await readRows(tx, run, [...missed, ...gone.keys()]))
    .map((row) => {
      const {
        faultId = null,
        path = row.path,
        description = row.description,
      } = faults.get(row.id) ?? {};
      const [state, goneReason] = [states.get(row.id) ?? "still", gone.get(row.id) ?? null];
      return {
        ...row,
        faultId,
        path,
        description,
        state,
        goneReason,
        uncompared: uncompared.has(row.id),
      };
    })
    .filter(({ path }) => only.path === undefined || path === storableText(only.path))
    .sort((a, b) => a.path.localeCompare(b.path) || a.id.localeCompare(b.id));
}

/** `dismissed` overlaps the others: it is how many of the findings open there are dismissed. */
export async function countRunFindings(
  tx: Transaction,
  run: RunRow,
): Promise<Record<RunFinding["state"] | "dismissed", number>> {
  const counts = await countDifferences(tx, run);
  const still = Math.max(0, (run.tally as Tally).missed - counts.new - counts.back);
  return { ...counts, still, dismissed: await countDismissed(tx, run) };
}

async function countDismissed(tx: Transaction, run: RunRow): Promise<number> {
  if (!isInSeries(run)) {
    const findings = await readRunFindings(tx, run);
    return findings.filter(({ dismissed, state }) => dismissed && state !== "gone").length;
  }
  const [row] = await tx.$queryRaw<{ count: number }[]>`
    SELECT count(*)::int FROM findings f, LATERAL (
      SELECT FROM finding_spans s
      JOIN runs o ON o.id = s.opened_run_id LEFT JOIN runs c ON c.id = s.closed_run_id
      WHERE (s.organization_id, s.repository_id, s.finding_id) = (f.organization_id, f.repository_id, f.id)
        AND s.branch = ${run.branch}
        AND (o.position, o.number) <= (${run.position}::int, ${run.number}::int)
        AND (c.id IS NULL OR (c.position, c.number) > (${run.position}::int, ${run.number}::int))
      LIMIT 1
    ) span
    WHERE f.repository_id = ${run.repositoryId}::uuid AND f.dismissal IS NOT NULL`;
  return row?.count ?? 0;
}

/** The faults of the files in which the run judged any, by finding id. */
async function readFaults(
  tx: Transaction,
  run: RunRow,
  onlyPath: string | undefined,
): Promise<Map<string, Seen>> {
  const files = (await readManifest(tx, run)).files.filter(
    ({ path, tally }) => path === (onlyPath ?? path) && tally.caught + tally.missed > 0,
  );
  const aliases = await readAliases(tx, run, new Set(files.map(({ path }) => path)));
  const hashes = files.map(({ hash }) => hash);
  const contents = await readBlobs<ReportFile>(tx, run, hashes);
  return new Map(
    files.flatMap(({ path }, index) =>
      (contents[index]?.mutants ?? []).map(({ id, status, description }): [string, Seen] => [
        findingIdOf(id, aliases),
        {
          faultId: id,
          path: storableText(path),
          description,
          isMissed: verdictOf(status) === "missed",
        },
      ]),
    ),
  );
}

function readRows(tx: Transaction, run: RunRow, ids: string[]): Promise<Row[]> {
  return tx.$queryRaw<Row[]>`
    SELECT id, path, description, severity::text, dismissal IS NOT NULL AS dismissed FROM findings
    WHERE repository_id = ${run.repositoryId}::uuid AND id = ANY (${ids}::text[])`;
}
