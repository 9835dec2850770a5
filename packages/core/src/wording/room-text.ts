import type { RoomFinding } from "../rooms/follow-findings.ts";
import type {
  RoomEvidence,
  RoomOutcome,
  RoomPhase,
  RoomRecord,
  RoomStep,
} from "../rooms/room-report.ts";
import { count } from "./run-text.ts";
import { shorten } from "./shorten.ts";

export const ROOM_PHASE_TITLES: Record<RoomPhase, string> = {
  waiting: "Waiting",
  building: "Building the room",
  scene: "Setting the scene",
  room: "The newcomer works",
  "live-check": "Live check",
  judging: "Judging",
  ended: "Ended",
};

export const ROOM_OUTCOME_TITLES: Record<RoomOutcome, string> = {
  done: "Done",
  unfinished: "Unfinished",
  breached: "Breached",
  failed: "Failed",
  skipped: "Skipped",
  cancelled: "Cancelled",
};

export function roomStateText({ outcome, phase }: Pick<RoomRecord, "outcome" | "phase">): string {
  return outcome ? ROOM_OUTCOME_TITLES[outcome] : ROOM_PHASE_TITLES[phase];
}

/** Such as `2 Musts met, 1 broken`. Empty for a room that was not judged. */
export function mustsText({ results }: Pick<RoomRecord, "results">): string {
  if (results.length === 0) return "";
  const { met = [], broken, unknown } = Object.groupBy(results, ({ result }) => result);
  return [
    `${met.length} of ${count(results.length, "Must")} met`,
    broken && `${broken.length} broken`,
    unknown && `${unknown.length} unknown`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** A step on one line, such as `terminal keys Down r`. It holds a model's words. */
export function stepText({ tool, input }: Pick<RoomStep, "tool" | "input">): string {
  const values = input && typeof input === "object" ? Object.entries(input) : [["", input]];
  const words = values
    .flatMap(([key, value]: unknown[]) => (key === "intent" ? [] : value))
    .map((value) => (typeof value === "string" ? value : JSON.stringify(value)));
  return shorten([tool, ...words].join(" ").replace(/\s+/g, " "), 200);
}

/** Such as `step 4`, `the screen at step 4` or `bundle/MANUAL.md:12`. */
export function evidencePlace({ source, step, path, line }: RoomEvidence): string {
  if (source === "reply") return "the reply";
  if (source === "file") return line ? `${path}:${line}` : (path ?? "a file");
  return `${source === "screen" ? "the screen at step" : "step"} ${step ?? "?"}`;
}

/** What must happen before an open finding is gone. */
export function awaitsText({ awaits, isOnAndOff, isUnexplained }: RoomFinding): string {
  const runs = awaits.map(({ room, cleanRuns }) => `${count(cleanRuns, "clean run")} of ${room}`);
  if (runs.length === 0) return "";
  const unexplained = isUnexplained
    ? "Not seen last time, but the docs that it cites are unchanged. "
    : "";
  return `${isOnAndOff ? "Seen only now and then. " : unexplained}It goes after ${runs.join(" and ")}.`;
}
