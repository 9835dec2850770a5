import type { RepositoryRow, RunRow } from "@proctor/db";
import type { GoneReason as OfCode } from "../findings/finding.ts";
import { isInSeries, toRun, type Run } from "../runs/run.ts";
import type { FindingState } from "./search-findings.ts";

/** `not_seen`: the rooms that saw it have run clean. */
type GoneReason = OfCode | "not_seen";

export interface FindingEvent {
  /** `proposed`: a pull request or a merge group had it before any branch did. */
  type: "proposed" | "new" | "back" | GoneReason;
  run: Run;
}

export interface SpanWithRuns {
  openedRun: RunRow;
  closedRun: RunRow | null;
  goneReason: GoneReason | null;
}

/** Newest first. `spans` are one branch's, in the order of its history. */
export function timelineOf(
  repository: RepositoryRow,
  firstRun: RunRow | null,
  spans: SpanWithRuns[],
): FindingEvent[] {
  const events: FindingEvent[] = [];
  const add = (type: FindingEvent["type"], run: RunRow) =>
    events.push({ type, run: toRun(run, repository) });
  if (firstRun && !isInSeries(firstRun)) add("proposed", firstRun);
  for (const [index, { openedRun, closedRun, goneReason }] of spans.entries()) {
    add(index === 0 ? "new" : "back", openedRun);
    if (closedRun && goneReason) add(goneReason, closedRun);
  }
  return events.reverse();
}

/** As the list of findings has it. Null where the branch never had the finding. */
export function stateAfter(
  spans: SpanWithRuns[],
  head: Pick<RunRow, "id"> | null,
): FindingState | null {
  const last = spans.at(-1);
  if (!last) return null;
  if (last.closedRun) return "gone";
  if (spans.length > 1) return "back";
  return last.openedRun.id === head?.id ? "new" : "still";
}
