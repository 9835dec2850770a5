import { awaitsText, type ProblemKind } from "@proctor/core";
import { found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { roomObstacles } from "../conductor/budget.ts";
import { issueView, type IssueView } from "../room-issues/issue-view.ts";
import { readIssueCases } from "../room-issues/next-move.ts";
import { toRun, type Run } from "../runs/run.ts";
import type { Obstacle } from "../tasks/obstacles.ts";
import { readLatestProblem, type SeenProblem } from "./latest-problem.ts";
import { findRoomFinding, isOfTheProduct, isOpen, readJudgedRuns } from "./room-history.ts";

export interface RoomFindingDetails {
  kind: ProblemKind;
  awaits: string;
  latest: SeenProblem;
  /** Newest first. */
  sightings: { runId: string; runNumber: number; room: string; title: string; originId: string }[];
  /** The findings that were merged into it, and those that could be. */
  aliases: string[];
  others: { id: string; title: string }[];
  issue: IssueView;
  /** Null where it is not one to fix. */
  fixObstacles: Obstacle[] | null;
  fixes: Run[];
}

/** What `getFinding` leaves out of a room's finding. */
export function getRoomFinding(
  viewer: Viewer,
  id: string,
  findingId: string,
): Promise<RoomFindingDetails> {
  return withAccess(viewer, "writer", { kind: "repository", id }, async (tx, { repository }) => {
    const cases = await readIssueCases(tx, repository);
    const all = cases.flatMap((each) => each.finding ?? []);
    const finding = found(findRoomFinding(all, findingId));
    const own = found(cases.find((each) => each.finding === finding));
    const numbers = new Map((await readJudgedRuns(tx, id)).map((run) => [run.id, run.number]));
    const fixes = await tx.run.findMany({
      where: {
        repositoryId: id,
        kind: "fix",
        roomRun: { findingId: { in: [finding.id, ...finding.aliases] } },
      },
      orderBy: { number: "desc" },
    });
    const mayFix = isOpen(finding) && isOfTheProduct(finding) && !own.isDismissed;
    return {
      kind: finding.kind,
      awaits: awaitsText(finding),
      latest: await readLatestProblem(tx, finding),
      sightings: finding.sightings
        .map(({ runId, room, title, originId }) => ({
          runId,
          room,
          title,
          originId,
          runNumber: numbers.get(runId) ?? 0,
        }))
        .reverse(),
      aliases: finding.aliases,
      others: all
        .filter((each) => each !== finding)
        .map((each) => ({ id: each.id, title: each.title })),
      issue: issueView(repository, own),
      fixObstacles: mayFix ? await roomObstacles(tx, "fix", repository) : null,
      fixes: fixes.map((run) => toRun(run, repository)),
    };
  });
}
