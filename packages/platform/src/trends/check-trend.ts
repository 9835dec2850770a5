import type { Transaction } from "@proctor/db";
import { seriesInto } from "../gates/check-result.ts";
import { ownedBy, type Owner } from "../history/scan.ts";
import { MAX_POINTS } from "./trend-points.ts";

/** What became of checks' findings in some days in a row, by UTC. */
export interface CheckPoint {
  from: Date;
  found: number;
  /** Put right by a later commit, or closed with its pull request. */
  gone: number;
  accepted: number;
}

export interface CheckTrend {
  daysAPoint: number;
  /** From the first day in the period on which anything happened, up to today. */
  points: CheckPoint[];
}

const DAY_MS = 86_400_000;

/** Of the pull requests into a branch. */
export async function checkTrend(
  tx: Transaction,
  owner: Owner,
  branch: string | null,
  since: Date | null,
): Promise<CheckTrend> {
  const days = await tx.$queryRaw<(Omit<CheckPoint, "from"> & { day: number })[]>`
    SELECT floor(extract(epoch FROM at) / 86400)::int AS day,
      count(*) FILTER (WHERE what = 'found')::int AS found,
      count(*) FILTER (WHERE what = 'gone')::int AS gone,
      count(*) FILTER (WHERE what = 'accepted')::int AS accepted
    FROM finding_spans s, LATERAL (
      SELECT 'found' AS what, created_at AS at FROM runs WHERE id = s.opened_run_id
      UNION ALL SELECT 'gone', created_at FROM runs WHERE id = s.closed_run_id
      UNION ALL SELECT 'accepted', dismissed_at FROM findings f
        WHERE ${ownedBy(owner, "f")} AND id = s.finding_id AND s.closed_run_id IS NULL
    ) events
    WHERE ${ownedBy(owner, "s")} AND s.branch = ${seriesInto(branch)} AND at >= ${since ?? new Date(0)}
    GROUP BY 1 ORDER BY 1`;
  const first = days[0]?.day;
  if (first === undefined) return { daysAPoint: 1, points: [] };
  const length = Math.max(Math.floor(Date.now() / DAY_MS), days.at(-1)?.day ?? 0) - first + 1;
  const daysAPoint = Math.ceil(length / MAX_POINTS);
  const byPoint = Map.groupBy(days, ({ day }) => Math.floor((day - first) / daysAPoint));
  const points = Array.from({ length: Math.ceil(length / daysAPoint) }, (_, index) => {
    const sum = (what: "found" | "gone" | "accepted"): number =>
      (byPoint.get(index) ?? []).reduce((total, day) => total + day[what], 0);
    const from = new Date((first + index * daysAPoint) * DAY_MS);
    return { from, found: sum("found"), gone: sum("gone"), accepted: sum("accepted") };
  });
  return { daysAPoint, points };
}
