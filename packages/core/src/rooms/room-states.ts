import { type RoomFinding, followRoomFindings } from "./follow-findings.ts";
import type { RoomRun } from "./room-history.ts";
import { worstFirst } from "./room-report.ts";

export const FINDING_STATES = ["new", "back", "still", "gone"] as const;

export interface RoomFindingState extends RoomFinding {
  state: (typeof FINDING_STATES)[number];
  /** False for one that is still there only because none of the runs compared looked for it. */
  isExamined: boolean;
}

/**
 * The findings at the end of a history, against the run at index `since`: by default the one before
 * the last. Every run between them counts. One that had gone by then is left out. Worst first.
 */
export function roomFindingStates(
  history: readonly RoomRun[],
  since = history.length - 2,
): RoomFindingState[] {
  const later = new Set(history.slice(since + 1).map(({ runId }) => runId));
  return followRoomFindings(history)
    .flatMap((finding) => {
      const state = stateOf(finding, later);
      return state ? { ...finding, state, isExamined: later.has(finding.lastExaminedRunId) } : [];
    })
    .sort(worstFirst);
}

function stateOf(
  { spans }: RoomFinding,
  later: ReadonlySet<string>,
): RoomFindingState["state"] | undefined {
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return undefined;
  if (last.closedRunId !== null) return later.has(last.closedRunId) ? "gone" : undefined;
  if (later.has(first.openedRunId)) return "new";
  return later.has(last.openedRunId) ? "back" : "still";
}

/** What an operator is shown of a finding. Its state is left out, so that no fix is expected. */
export interface KnownFinding extends Pick<RoomFinding, "id" | "title" | "kind"> {
  scenarios: string[];
}

/** The most lately seen first. */
export function knownRoomFindings(history: readonly RoomRun[]): KnownFinding[] {
  const known = new Map<string, KnownFinding>();
  for (const { sightings, planned } of history.toReversed()) {
    for (const { findingId: id, title, kind, room } of sightings) {
      const finding = known.get(id) ?? { id, title, kind, scenarios: [] };
      const name = planned.find(({ label }) => label === room)?.scenario.name;
      if (name && !finding.scenarios.includes(name)) finding.scenarios.push(name);
      known.set(id, finding);
    }
  }
  return [...known.values()];
}
