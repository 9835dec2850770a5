import { Prisma, type Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import { ownedBy, scan, type Owner } from "../history/scan.ts";
import type { Movements } from "./trend-points.ts";
import type { BySeverity, Trends } from "./trends.ts";

interface Counts {
  opened: (BySeverity & { id: string })[];
  gone: (BySeverity & { id: string; caught: number })[];
  open: Trends["open"];
  files: { path: string; open: number }[];
  dismissed: number;
}

const WEAKEST_FILES = 8;

const BY_SEVERITY = Prisma.sql`
  coalesce(sum(size) FILTER (WHERE severity = 'high'), 0) AS high,
  coalesce(sum(size) FILTER (WHERE severity = 'medium'), 0) AS medium,
  coalesce(sum(size) FILTER (WHERE severity = 'low'), 0) AS low`;

/** All that the trends need of a branch's findings, from one pass over them. */
export async function countSpans(
  tx: Transaction,
  owner: Owner,
  branch: string | null,
): Promise<Movements & Pick<Counts, "open" | "files" | "dismissed">> {
  const [counts] = await scan<Counts>(
    tx,
    Prisma.sql`
      WITH spans AS MATERIALIZED (
        SELECT opened_run_id, closed_run_id, gone_reason, kind, severity, path, count(*)::int AS size
        FROM finding_spans s WHERE ${ownedBy(owner, "s")} AND branch = ${branch} AND NOT dismissed
        GROUP BY 1, 2, 3, 4, 5, 6
      ), opened AS (
        SELECT opened_run_id AS id, ${BY_SEVERITY} FROM spans GROUP BY 1
      ), gone AS (
        SELECT closed_run_id AS id, ${BY_SEVERITY},
               coalesce(sum(size) FILTER (WHERE gone_reason = 'caught'), 0) AS caught
        FROM spans WHERE closed_run_id IS NOT NULL GROUP BY 1
      ), places AS MATERIALIZED (
        SELECT kind, path, ${BY_SEVERITY} FROM spans WHERE closed_run_id IS NULL GROUP BY 1, 2
      ), kinds AS (
        SELECT kind, sum(high) AS high, sum(medium) AS medium, sum(low) AS low FROM places GROUP BY 1
      ), files AS (
        SELECT path, sum(high + medium + low) AS open FROM places
        GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${WEAKEST_FILES}::int
      )
      SELECT (SELECT coalesce(json_agg(opened), '[]') FROM opened) AS opened,
             (SELECT coalesce(json_agg(gone), '[]') FROM gone) AS gone,
             (SELECT coalesce(json_agg(kinds ORDER BY kind), '[]') FROM kinds) AS open,
             (SELECT coalesce(json_agg(files ORDER BY open DESC, path), '[]') FROM files) AS files,
             (SELECT count(*)::int FROM findings
              WHERE ${ownedBy(owner, "findings")} AND dismissal IS NOT NULL AND kind = 'fault') AS dismissed`,
  );
  const { opened, gone, ...rest } = found(counts);
  return {
    ...rest,
    opened: new Map(opened.map((run) => [run.id, run])),
    gone: new Map(gone.map((run) => [run.id, run])),
  };
}
