import { type Problem, worstFirst, type RoomFindingState, type RoomsReport } from "@proctor/core";

/** One problem in one room, as `findings.json` lists it. */
export interface FindingEntry extends Omit<Problem, "must" | "marks" | "sameAs"> {
  /** Null where none of its evidence holds. */
  id: string | null;
  state: RoomFindingState["state"] | "unverified";
  must: string | null;
  room: string;
  run: number;
}

/** Worst first, and then by room and title. */
export function findingEntries(
  run: number,
  { rooms }: RoomsReport,
  findings: readonly RoomFindingState[],
): FindingEntry[] {
  const entries = rooms.flatMap(({ label, problems }) =>
    problems.map((reported, index): FindingEntry => {
      const { must, marks: _marks, sameAs: _hint, ...problem } = reported;
      const finding = findings.find(({ sightings }) =>
        sightings.some((it) => it.runId === `${run}` && it.room === label && it.problem === index),
      );
      const state = finding?.state ?? "unverified";
      return {
        id: finding?.id ?? null,
        state,
        ...problem,
        must: must?.text ?? null,
        room: label,
        run,
      };
    }),
  );
  return entries.sort(
    (a, b) => worstFirst(a, b) || a.room.localeCompare(b.room) || a.title.localeCompare(b.title),
  );
}
