import { type PlannedPlace, type RoomRun, type RoomSighting, scenarioNow } from "./room-history.ts";
import { ROOM_SEVERITIES } from "./room-report.ts";

const FEWEST_FOR_ON_AND_OFF = 3;
const MOST_CLEAN_RUNS = 10;

/** A finding was there from the opening run up to, and not including, the closing one. */
export interface RoomSpan {
  openedRunId: string;
  closedRunId: string | null;
  /** `removed`: its scenario or its Must no longer exists, which shows no fix. */
  goneReason: "not-seen" | "removed" | null;
}

export interface RoomFinding extends Pick<RoomSighting, "title" | "severity" | "kind"> {
  id: string;
  /** The ids of those that were merged into it. */
  aliases: string[];
  /** Oldest first, as its spans are. Its title and kind are the last one's. */
  sightings: (RoomSighting & { runId: string })[];
  spans: RoomSpan[];
  /** While it is open: the rooms that must not see it, and in how many more runs. */
  awaits: { room: string; scenario: string; cleanRuns: number }[];
  /** It came and went with no change that could explain that. */
  isOnAndOff: boolean;
  /** The last run that saw it, or that would have. */
  lastExaminedRunId: string;
}

/** One room in which a finding has been seen. */
interface Watch {
  place: PlannedPlace;
  mustKey: string | null;
  /** Each run that examined it there. */
  looks: { version: string; isSeen: boolean }[];
  /** False from when the finding goes until it is seen there again. */
  isActive: boolean;
  isRemoved: boolean;
}

/**
 * A finding is gone once every room that saw it has run clean since: to its end, unbreached, and
 * with the finding's Must met. One run is enough unless it is on and off.
 */
export function followRoomFindings(history: readonly RoomRun[]): RoomFinding[] {
  const seen = history.flatMap(({ runId, sightings }) => sightings.map((it) => ({ ...it, runId })));
  return [...Map.groupBy(seen, ({ findingId }) => findingId)].map(([id, sightings]) =>
    follow(history, id, sightings),
  );
}

function follow(
  history: readonly RoomRun[],
  id: string,
  sightings: RoomFinding["sightings"],
): RoomFinding {
  const byRun = Map.groupBy(sightings, ({ runId }) => runId);
  const origins = new Set(sightings.map(({ originId }) => originId));
  const { title, kind, runId: lastSeenIn } = sightings.at(-1) as (typeof sightings)[number];
  // A change elsewhere in the repository is no reason for a fault of the docs to go.
  const versionOf = ({ digests }: RoomRun): string =>
    kind === "docs" ? digests.bundle : digests.bundle + digests.product;
  const spans: RoomSpan[] = [];
  const watches: Watch[] = [];
  let lastExaminedRunId = lastSeenIn;

  for (const [at, run] of history.entries()) {
    const here = byRun.get(run.runId) ?? [];
    const version = versionOf(run);
    for (const watch of watches) {
      relocate(watch, run);
      if (here.some(({ room }) => room === watch.place.label) || !isClean(watch, run, origins))
        continue;
      watch.looks.push({ version, isSeen: false });
      lastExaminedRunId = run.runId;
    }
    for (const [label, [{ mustKey = null } = {}]] of Map.groupBy(here, ({ room }) => room)) {
      const place = run.planned.find((each) => each.label === label) as PlannedPlace;
      let watch = watches.find((each) => each.place === place);
      if (!watch) {
        const misses = history
          .slice(0, at)
          .filter((it) => versionOf(it) === version && it.examined.some((r) => r.label === label));
        const looks = misses.map(() => ({ version, isSeen: false }));
        watch = { place, mustKey, looks, isActive: true, isRemoved: false };
        watches.push(watch);
      }
      watch.looks.push({ version, isSeen: true });
      Object.assign(watch, { mustKey, isActive: true });
      lastExaminedRunId = run.runId;
    }

    const open = spans.at(-1)?.closedRunId === null ? spans.at(-1) : undefined;
    if (here.length > 0 && !open)
      spans.push({ openedRunId: run.runId, closedRunId: null, goneReason: null });
    if (here.length > 0 || !open || awaited(watches, spans).length > 0) continue;
    const wasRetested = watches.some((it) => it.isActive && !it.isRemoved && hasItsMust(it));
    Object.assign(open, {
      closedRunId: run.runId,
      goneReason: wasRetested ? "not-seen" : "removed",
    });
    for (const watch of watches) watch.isActive = false;
  }

  const severities = (byRun.get(lastSeenIn) ?? []).map((it) => it.severity);
  return {
    id,
    aliases: [...origins].filter((origin) => origin !== id),
    title,
    kind,
    severity: ROOM_SEVERITIES.find((each) => severities.includes(each)) ?? "low",
    sightings,
    spans,
    awaits: awaited(watches, spans),
    isOnAndOff: watches.some((watch) => isOnAndOff(watch, spans)),
    lastExaminedRunId,
  };
}

/** Follows a renamed scenario. Where its variant is no more, any other of it stands in. */
function relocate(watch: Watch, { planned }: RoomRun): void {
  const name = scenarioNow(watch.place.scenario, planned);
  const rooms = planned.filter(({ scenario }) => scenario.name === name);
  const place = rooms.find(({ variant }) => variant === watch.place.variant) ?? rooms[0];
  watch.isRemoved = place === undefined;
  watch.place = place ?? watch.place;
}

function isClean(watch: Watch, run: RoomRun, origins: ReadonlySet<string>): boolean {
  const { place, mustKey, isRemoved } = watch;
  const room = isRemoved ? undefined : run.examined.find(({ label }) => label === place.label);
  if (!room || room.doubted.some((id) => origins.has(id))) return false;
  if (mustKey === null) return true;
  // A Must that was reworded may be any of them.
  return (hasItsMust(watch) ? [mustKey] : place.mustKeys).every((key) => room.met.includes(key));
}

function hasItsMust({ place, mustKey }: Watch): boolean {
  return mustKey === null || place.mustKeys.includes(mustKey);
}

function awaited(watches: readonly Watch[], spans: readonly RoomSpan[]): RoomFinding["awaits"] {
  return watches.flatMap((watch) => {
    if (!watch.isActive || watch.isRemoved) return [];
    const { looks, place } = watch;
    const untilLastSeen = looks.findLastIndex(({ isSeen }) => isSeen) + 1;
    const runsToAppear = Math.ceil(untilLastSeen / looks.filter(({ isSeen }) => isSeen).length);
    const several = Math.min(Math.max(2 * runsToAppear, FEWEST_FOR_ON_AND_OFF), MOST_CLEAN_RUNS);
    const cleanRuns = (isOnAndOff(watch, spans) ? several : 1) - (looks.length - untilLastSeen);
    return cleanRuns > 0 ? { room: place.label, scenario: place.scenario.name, cleanRuns } : [];
  });
}

/** One version both showed it and did not, or it has come back twice. */
function isOnAndOff({ looks }: Watch, spans: readonly RoomSpan[]): boolean {
  const showing = new Set(looks.flatMap(({ version, isSeen }) => (isSeen ? version : [])));
  return spans.length > 2 || looks.some(({ version, isSeen }) => !isSeen && showing.has(version));
}
