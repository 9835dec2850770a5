import type { RepositoryRow, Transaction } from "@proctor/db";
import type { FindingState } from "../triage/search-findings.ts";
import {
  stateAfter,
  timelineOf,
  type FindingEvent,
  type SpanWithRuns,
} from "../triage/timeline.ts";
import { readJudgedRuns } from "./room-history.ts";

export async function readRoomTimeline(
  tx: Transaction,
  repository: RepositoryRow,
  unordered: SpanWithRuns[],
): Promise<{ state: FindingState | null; timeline: FindingEvent[] }> {
  const runs = await readJudgedRuns(tx, repository.id);
  const spans = runs.flatMap(({ id }) => unordered.filter(({ openedRun }) => openedRun.id === id));
  return {
    state: stateAfter(spans, runs.at(-1) ?? null),
    timeline: timelineOf(repository, null, spans),
  };
}
