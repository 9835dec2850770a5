import { type Traits, likeness } from "./likeness.ts";
import {
  type ExaminedRoom,
  type PlannedPlace,
  type RoomRun,
  type RoomSighting,
  freshFindingId,
  idsIn,
  scenarioNow,
} from "./room-history.ts";
import { type Problem, type RoomRecord, type RoomsReport, isEvidenced } from "./room-report.ts";

/** Of each finding, so that matching costs no more as history grows. */
const SIGHTINGS_COMPARED = 20;

interface Known extends RoomSighting {
  /** By its name in this run. */
  scenario: string | undefined;
}

/** Gives each problem the id of the finding that it is, from an earlier run or another room, or a new one. */
export function identifyProblems(
  history: readonly RoomRun[],
  runId: string,
  report: Pick<RoomsReport, "planned" | "rooms" | "digests">,
): RoomRun {
  const planned = report.planned.map(({ musts, label, scenario, variant }) => ({
    label,
    scenario,
    variant,
    mustKeys: musts.map(({ key }) => key),
  }));
  const known = latestSightings(history, planned);
  const taken = idsIn(history);
  const run: RoomRun = { runId, digests: report.digests, planned, examined: [], sightings: [] };
  for (const room of report.rooms) {
    if (room.outcome !== "done" && room.outcome !== "unfinished") continue;
    const matches = matchProblems(room, known);
    if (room.outcome === "done" && !room.problems.some(spoilsTheRoom))
      run.examined.push(examination(room, known));
    for (const [index, problem] of room.problems.entries()) {
      if (!isEvidenced(problem)) continue;
      const traits = traitsOf(problem);
      const match = matches.get(problem);
      const originId = match?.originId ?? freshFindingId(taken, room.scenario.name, traits);
      taken.add(originId);
      const { title, severity } = problem;
      const ids = { findingId: match?.findingId ?? originId, originId };
      const sighting = { ...ids, ...traits, title, severity, room: room.label, problem: index };
      run.sightings.push(sighting);
      known.unshift({ ...sighting, scenario: room.scenario.name });
    }
  }
  const cited = new Set(known.flatMap(({ marks }) => marks));
  const files = Object.entries(report.digests.files ?? {}).filter(([mark]) => cited.has(mark));
  return { ...run, digests: { ...report.digests, files: Object.fromEntries(files) } };
}

/** The operator says that the test itself went wrong, as where an app could not be used at all. */
function spoilsTheRoom({ kind, severity }: Problem): boolean {
  return kind === "harness" && (severity === "critical" || severity === "high");
}

/** Newest first. */
function latestSightings(history: readonly RoomRun[], planned: readonly PlannedPlace[]): Known[] {
  const counts = new Map<string, number>();
  return history.toReversed().flatMap((run) =>
    run.sightings.flatMap((sighting) => {
      const count = counts.get(sighting.originId) ?? 0;
      counts.set(sighting.originId, count + 1);
      if (count >= SIGHTINGS_COMPARED) return [];
      const then = run.planned.find(({ label }) => label === sighting.room);
      return { ...sighting, scenario: then && scenarioNow(then.scenario, planned) };
    }),
  );
}

/** The likest pairs first. Two problems of one room are one finding only where a person merged them. */
function matchProblems(room: RoomRecord, known: readonly Known[]): Map<Problem, Known> {
  const pairs = room.problems
    .filter(isEvidenced)
    .flatMap((problem) => known.map((it) => ({ problem, it, score: scoreOf(room, problem, it) })))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const matches = new Map<Problem, Known>();
  const used = new Set<string>();
  for (const { problem, it } of pairs) {
    if (matches.has(problem) || used.has(it.originId)) continue;
    matches.set(problem, it);
    used.add(it.originId);
  }
  return matches;
}

function examination(room: RoomRecord, known: readonly Known[]): ExaminedRoom {
  const unevidenced = room.problems.filter((problem) => !isEvidenced(problem));
  const mayBe = (problem: Problem, it: Known): boolean =>
    problem.sameAs === it.findingId ||
    (it.scenario === room.scenario.name && traitsOf(problem).mustKey === it.mustKey);
  const doubted = known.filter((it) => unevidenced.some((problem) => mayBe(problem, it)));
  return {
    label: room.label,
    met: room.results.flatMap(({ key, result }) => (result === "met" ? key : [])),
    doubted: [...new Set(doubted.map(({ originId }) => originId))],
  };
}

function scoreOf(room: RoomRecord, problem: Problem, known: Known): number {
  return likeness(traitsOf(problem), known, {
    isSameScenario: known.scenario === room.scenario.name,
    isHinted: problem.sameAs === known.findingId,
  });
}

function traitsOf({ kind, must, marks }: Problem): Traits {
  return { kind, mustKey: must?.key ?? null, marks };
}
