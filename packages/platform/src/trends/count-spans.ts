import { Prisma, type Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import { scan } from "../history/scan.ts";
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
  count(*) FILTER (WHERE severity = 'high') AS high,
  count(*) FILTER (WHERE severity = 'medium') AS medium,
  count(*) FILTER (WHERE severity = 'low') AS low`;

/** All that the trends need of a branch's findings, from one pass over them. */
export async function countSpans(
  tx: Transaction,
  repositoryId: string,
  branch: string | null,
): Promise<Movements & Pick<Counts, "open" | "files" | "dismissed">> {
  const [counts] = await scan<Counts>(
    tx,
    Prisma.sql`
      WITH spans AS MATERIALIZED (
        SELECT s.opened_run_id, s.closed_run_id, s.gone_reason, f.kind, f.severity, f.path
        FROM finding_spans s JOIN findings f ON f.id = s.finding_id
        WHERE s.repository_id = ${repositoryId}::uuid AND s.branch = ${branch}
          AND f.repository_id = ${repositoryId}::uuid AND f.dismissal IS NULL
      ), opened AS (
        SELECT opened_run_id AS id, ${BY_SEVERITY} FROM spans GROUP BY 1
      ), gone AS (
        SELECT closed_run_id AS id, ${BY_SEVERITY},
               count(*) FILTER (WHERE gone_reason = 'caught') AS caught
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
              WHERE repository_id = ${repositoryId}::uuid AND dismissal IS NOT NULL) AS dismissed`,
  );
  const { opened, gone, ...rest } = found(counts);
  return {
    ...rest,
    opened: new Map(opened.map((run) => [run.id, run])),
    gone: new Map(gone.map((run) => [run.id, run])),
  };
}
