import { hasRole, type Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { seriesInto } from "../gates/check-result.ts";
import { chooseBranch, lastScoredRun } from "../history/branches.ts";
import { readManifest } from "../reports/stored-report.ts";
import { toRun } from "../runs/run.ts";
import { readShortlist } from "../shortlist/read-shortlist.ts";
import { checkTrend } from "./check-trend.ts";
import { countSpans } from "./count-spans.ts";
import { projectTrends } from "./project-trends.ts";
import { roomTrend } from "./room-trend.ts";
import { periodStart, trendPoints, type ScoredRun } from "./trend-points.ts";
import type { Trends } from "./trends.ts";

/** With no `since`, the period is the branch's whole history. */
export function getTrends(
  viewer: Viewer,
  id: string,
  view: { branch?: string; since?: Date | null } = {},
): Promise<Trends> {
  return withAccess(
    viewer,
    "reader",
    { kind: "repository", id },
    async (tx, { repository, role }) => {
      const choice = await chooseBranch(tx, repository, view.branch);
      const { branch } = choice;
      const owner = { organizationId: repository.organizationId, repositoryId: id };
      const history = await tx.$queryRaw<ScoredRun[]>`
      SELECT id, number, created_at AS at, (tally ->> 'score')::float8 AS score FROM runs
      WHERE repository_id = ${id}::uuid AND branch = ${branch}
        AND origin IN ('branch', 'upload') AND status = 'succeeded'
      ORDER BY position, number`;
      const head = await lastScoredRun(tx, { repositoryId: id, branch });
      const { open, dismissed, files, ...movements } = await countSpans(tx, owner, branch);
      const manifest = head && (await readManifest(tx, head));
      const start = periodStart(history, view.since ?? null);
      const points = trendPoints(history, start, movements);
      const beforeHead = history.slice(Math.max(start - 1, 0), -1);
      return {
        ...choice,
        head: head && toRun(head, repository),
        points,
        projects: await projectTrends(tx, manifest, points),
        shortlist: head ? await readShortlist(tx, head) : [],
        unsampled: manifest?.head.proctor.unsampled ?? 0,
        runsInPeriod: history.length - start,
        startingScore: beforeHead.find(({ score }) => score !== null)?.score ?? null,
        open,
        checks: {
          ...(await checkTrend(tx, owner, branch, view.since ?? null)),
          open: (await countSpans(tx, owner, seriesInto(branch))).open,
        },
        rooms: hasRole(role, "writer") ? await roomTrend(tx, id, view.since ?? null) : null,
        dismissed,
        weakestFiles: files.map((file) => ({
          ...file,
          tally: manifest?.files.find(({ path }) => path === file.path)?.tally ?? null,
        })),
      };
    },
  );
}
