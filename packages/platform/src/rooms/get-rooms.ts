import { worstFirst, awaitsText, type ModelUsage, type RoomFinding } from "@proctor/core";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { readMonth, roomObstacles } from "../conductor/budget.ts";
import { readConductor, type Conductor } from "../conductor/settings.ts";
import { pageWithin, type Paged } from "../history/paging.ts";
import { isOpen } from "../room-findings/room-history.ts";
import { issueView, type IssueView } from "../room-issues/issue-view.ts";
import { readIssueCases } from "../room-issues/next-move.ts";
import { toRun, type Run } from "../runs/run.ts";
import type { Obstacle } from "../tasks/obstacles.ts";
import type { RoomTrigger } from "./get-room-run.ts";

const RUNS_A_PAGE = 15;

export interface RoomFindingLine extends Pick<RoomFinding, "id" | "title" | "severity" | "kind"> {
  isOpen: boolean;
  awaits: string;
  issue: IssueView;
}

export interface RoomsOverview {
  conductor: Conductor;
  /** This month, by rooms and fixes. */
  spent: ModelUsage;
  obstacles: Obstacle[];
  runs: Paged<{ run: Run; trigger: RoomTrigger; usage: ModelUsage }>;
  /** Worst first: those that are open and not dismissed, and any other whose issue needs a person. */
  findings: RoomFindingLine[];
}

export function getRooms(
  viewer: Viewer,
  id: string,
  view: { page?: number } = {},
): Promise<RoomsOverview> {
  return withAccess(viewer, "writer", { kind: "repository", id }, async (tx, { repository }) => {
    const conductor = await readConductor(tx, id);
    const where = { run: { repositoryId: id } };
    const paging = pageWithin(await tx.roomRun.count({ where }), view.page, RUNS_A_PAGE);
    const rows = await tx.roomRun.findMany({
      where,
      select: { trigger: true, usage: true, run: true },
      orderBy: { run: { createdAt: "desc" } },
      skip: (paging.page - 1) * RUNS_A_PAGE,
      take: RUNS_A_PAGE,
    });
    const findings = (await readIssueCases(tx, repository)).flatMap((each) => {
      const { finding, isDismissed } = each;
      const issue = issueView(repository, each);
      if (!finding || !((isOpen(finding) && !isDismissed) || issue.asks)) return [];
      const { title, severity, kind } = finding;
      return {
        id: finding.id,
        title,
        severity,
        kind,
        isOpen: isOpen(finding),
        awaits: awaitsText(finding),
        issue,
      };
    });
    const items = rows.map(({ run, trigger, usage }) => ({
      run: toRun(run, repository),
      trigger,
      usage: usage as ModelUsage,
    }));
    return {
      conductor,
      spent: (await readMonth(tx, id, conductor.settings)).spent,
      obstacles: await roomObstacles(tx, "room", repository),
      runs: { ...paging, items },
      findings: findings.sort(worstFirst),
    };
  });
}
