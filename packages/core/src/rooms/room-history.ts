import { shortDigest } from "../findings/short-hash.ts";
import type { PlannedRoom, Problem, RoomsReport, ScenarioKey } from "./room-report.ts";

export type MarkKind = "line" | "message" | "shown" | "section" | "done" | "file";

/** A problem in one room of one run, as part of a finding. */
export interface RoomSighting extends Pick<Problem, "title" | "severity" | "kind" | "marks"> {
  findingId: string;
  /** The finding's id before any merge. */
  originId: string;
  /** The room's label, and the problem's index in it. */
  room: string;
  problem: number;
  mustKey: string | null;
}

export interface PlannedPlace extends Pick<PlannedRoom, "label" | "scenario" | "variant"> {
  mustKeys: string[];
}

/** A room that was `done`. */
export interface ExaminedRoom {
  label: string;
  /** The keys of its Musts that were met. */
  met: string[];
  /** The findings that a problem with no trusted evidence may have been. */
  doubted: string[];
}

/** All that the lifecycle knows of a run. A history is a list of these, oldest first. */
export interface RoomRun {
  runId: string;
  /** Its `files` are only those that some finding cites. */
  digests: RoomsReport["digests"];
  planned: PlannedPlace[];
  examined: ExaminedRoom[];
  sightings: RoomSighting[];
}

export function markOf(kind: MarkKind, ...parts: unknown[]): string {
  return `${kind}:${shortDigest(...parts)}`;
}

/** An id that no finding has had, made from what a sighting points at and from none of its words. */
export function freshFindingId(
  taken: ReadonlySet<string>,
  scenario: string,
  { mustKey, marks }: Pick<RoomSighting, "mustKey" | "marks">,
): string {
  for (let twin = 0; ; twin += 1) {
    const id = shortDigest(withoutNumber(scenario), mustKey, marks.toSorted(), twin);
    if (!taken.has(id)) return id;
  }
}

export function idsIn(history: readonly RoomRun[]): Set<string> {
  return new Set(
    history.flatMap((run) => run.sightings.flatMap((it) => [it.findingId, it.originId])),
  );
}

export function withoutNumber(name: string): string {
  return name.replace(/^\d+[_-]/, "");
}

/** What a scenario is called in a later run: by its name, or else by its prompt or its title. */
export function scenarioNow(
  then: ScenarioKey,
  planned: readonly Pick<PlannedPlace, "scenario">[],
): string | undefined {
  const tests: ((now: ScenarioKey) => boolean)[] = [
    ({ name }) => name === then.name,
    ({ name }) => withoutNumber(name) === withoutNumber(then.name),
    ({ promptDigest }) => promptDigest === then.promptDigest,
    ({ title }) => title === then.title,
  ];
  for (const isSame of tests) {
    const found = planned.find(({ scenario }) => isSame(scenario));
    if (found) return found.scenario.name;
  }
  return undefined;
}
