import type { RoomRun, RoomSighting } from "./room-history.ts";
import { ROOM_SEVERITIES } from "./room-report.ts";
import {
  type Watch,
  cleanRunsOwed,
  needsSeveral,
  noteSeen,
  noteUnseen,
  relocate,
  wasRetested,
} from "./watch-room.ts";

/** A finding was there from the opening run up to, and not including, the closing one. */
export interface RoomSpan {
  openedRunId: string;
  closedRunId: string | null;
  /** `removed`: its scenario, variant, Must or Prompt is no longer what it was, which shows no fix. */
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
  /** It was not seen last time, though the docs that it cites are as they were. */
  isUnexplained: boolean;
  /** The last run that saw it, or that would have. */
  lastExaminedRunId: string;
}

/**
 * A finding is gone once every room that saw it has run clean since: to its end, unbreached, and
 * with the finding's Must met. One run is enough unless its going is unexplained, or it is on and off.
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
  const spans: RoomSpan[] = [];
  const watches: Watch[] = [];
  const awaited = (): RoomFinding["awaits"] =>
    watches.flatMap((watch) => {
      const cleanRuns = cleanRunsOwed(watch, spans.length - 1);
      const { label: room, scenario } = watch.place;
      return cleanRuns > 0 ? { room, scenario: scenario.name, cleanRuns } : [];
    });
  let lastExaminedRunId = lastSeenIn;

  for (const [at, run] of history.entries()) {
    const { runId } = run;
    const here = byRun.get(runId) ?? [];
    for (const watch of watches) {
      relocate(watch, run);
      const isSeen = here.some(({ room }) => room === watch.place.label);
      if (!isSeen && noteUnseen(watch, run, origins)) lastExaminedRunId = runId;
    }
    for (const sighting of here) noteSeen(watches, run, sighting, () => history.slice(0, at));

    const open = spans.at(-1)?.closedRunId === null ? spans.at(-1) : undefined;
    if (here.length > 0) {
      lastExaminedRunId = runId;
      if (!open) spans.push({ openedRunId: runId, closedRunId: null, goneReason: null });
    } else if (open && awaited().length === 0) {
      open.closedRunId = runId;
      open.goneReason = watches.some((watch) => wasRetested(watch, run)) ? "not-seen" : "removed";
      for (const watch of watches) watch.isActive = false;
    }
  }

  const severities = (byRun.get(lastSeenIn) ?? []).map((it) => it.severity);
  const reasons = watches.map((watch) => needsSeveral(watch, spans.length - 1));
  return {
    id,
    aliases: [...origins].filter((origin) => origin !== id),
    title,
    kind,
    severity: ROOM_SEVERITIES.find((each) => severities.includes(each)) ?? "low",
    sightings,
    spans,
    awaits: awaited(),
    isOnAndOff: reasons.includes("on-and-off"),
    isUnexplained: reasons.includes("docs-unchanged"),
    lastExaminedRunId,
  };
}
