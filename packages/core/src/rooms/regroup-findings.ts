import { type RoomRun, type RoomSighting, freshFindingId, idsIn } from "./room-history.ts";

/** The history in which these findings are all the one that is kept. Their ids become its aliases. */
export function mergeRoomFindings(
  history: readonly RoomRun[],
  keptId: string,
  mergedIds: readonly string[],
): RoomRun[] {
  return rewrite(history, (it) =>
    mergedIds.includes(it.findingId) ? { ...it, findingId: keptId } : it,
  );
}

/** Which of a finding's sightings: those that have all that is given. */
export interface SightingChoice {
  room?: string | undefined;
  runId?: string | undefined;
  originId?: string | undefined;
}

/**
 * The history in which these sightings are a finding of their own. Undoing a merge gives the old id
 * back. Undefined where the choice holds none of the finding's sightings, or all of them.
 */
export function splitRoomFinding(
  history: readonly RoomRun[],
  findingId: string,
  { room, runId, originId }: SightingChoice,
): { history: RoomRun[]; findingId: string } | undefined {
  const ofFinding = (run: RoomRun) => run.sightings.filter((it) => it.findingId === findingId);
  const all = history.flatMap(ofFinding);
  const chosen = history
    .filter((run) => run.runId === (runId ?? run.runId))
    .flatMap(ofFinding)
    .filter((it) => it.room === (room ?? it.room) && it.originId === (originId ?? it.originId));
  const [first] = chosen;
  if (!first || chosen.length === all.length) return undefined;

  const moved = new Set(chosen);
  const undoesMerge =
    first.originId !== findingId &&
    all.every((it) => moved.has(it) === (it.originId === first.originId));
  const id = undoesMerge ? first.originId : freshFindingId(idsIn(history), first.room, first);
  return {
    history: rewrite(history, (it) =>
      moved.has(it) ? { ...it, findingId: id, originId: id } : it,
    ),
    findingId: id,
  };
}

function rewrite(history: readonly RoomRun[], change: (it: RoomSighting) => RoomSighting) {
  return history.map((run) => ({ ...run, sightings: run.sightings.map(change) }));
}
