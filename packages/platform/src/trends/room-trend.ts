import { ROOM_SEVERITIES, type RoomSeverity } from "@proctor/core";
import type { Transaction } from "@proctor/db";
import { ROOM_SERIES, readJudgedRuns } from "../room-findings/room-history.ts";

/** Dismissed findings are left out. */
export interface RoomTrend {
  open: Record<RoomSeverity, number>;
  /** The period's latest runs, in the order of commits. */
  points: { runId: string; number: number; at: Date; opened: number; gone: number; open: number }[];
}

const MOST_POINTS = 60;

export async function roomTrend(
  tx: Transaction,
  repositoryId: string,
  since: Date | null,
): Promise<RoomTrend | null> {
  const runs = await readJudgedRuns(tx, repositoryId);
  if (runs.length === 0) return null;
  const spans = await tx.findingSpan.findMany({
    where: { openedRunId: { in: runs.map(({ id }) => id) }, branch: ROOM_SERIES, dismissed: false },
  });
  let open = 0;
  const points = runs.map(({ id: runId, number, createdAt: at }) => {
    const opened = spans.filter(({ openedRunId }) => openedRunId === runId).length;
    const gone = spans.filter(({ closedRunId }) => closedRunId === runId).length;
    open += opened - gone;
    return { runId, number, at, opened, gone, open };
  });
  const counts = ROOM_SEVERITIES.map((each) => [
    each,
    spans.filter(({ severity, closedRunId }) => severity === each && !closedRunId).length,
  ]);
  return {
    open: Object.fromEntries(counts) as RoomTrend["open"],
    points: points.filter(({ at }) => !since || at >= since).slice(-MOST_POINTS),
  };
}
