import { NO_MODEL_USAGE, addUsage, costText, count, roomStateText, usageText } from "@proctor/core";
import { describeFailure } from "../../describe-failure.ts";
import { duration, plain } from "../../terminal-text.ts";
import type { RoomStatus, RunStatus } from "../records/run-status.ts";

const QUIET_SECONDS = 10;
const STATES: Record<RunStatus["state"], string> = {
  running: "is running",
  done: "has ended",
  cancelled: "was cancelled",
  failed: "failed",
  lost: "stopped without finishing, since its process died",
};

export function describeStatus({ run, state, rooms, failure }: RunStatus): string {
  const width = Math.max(0, ...rooms.map(({ label }) => label.length));
  const spent = rooms.map(({ usage }) => usage).reduce(addUsage, NO_MODEL_USAGE);
  const lines = rooms.flatMap((room) => [
    `  ${room.label.padEnd(width)}  ${factsOf(room, state === "running").join(", ")}`,
    ...(room.note ? [`    ${room.note.replaceAll("\n", "\n    ")}`] : []),
  ]);
  return [
    `Run ${run} ${STATES[state]}. Spent: ${usageText(spent)}.`,
    ...(failure ? [describeFailure(failure)] : lines.map(plain)),
  ].join("\n");
}

function factsOf(room: RoomStatus, isRunning: boolean): string[] {
  const { phase, outcome, steps, musts, problems, usage, activeAt } = room;
  const quiet = (Date.now() - Date.parse(activeAt)) / 1000;
  const isAtWork = isRunning && !outcome && phase !== "waiting";
  return [
    roomStateText(room),
    steps > 0 && count(steps, "step"),
    musts,
    musts && count(problems, "problem"),
    usage.dollars > 0 && costText(usage),
    isAtWork && quiet > QUIET_SECONDS && `quiet for ${duration(quiet)}`,
  ].flatMap((fact) => fact || []);
}
