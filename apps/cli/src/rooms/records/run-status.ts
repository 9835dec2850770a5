import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Failure, type ModelUsage, type RoomRecord, addUsage, mustsText } from "@proctor/core";
import { type RunFolder, loadJson, saveJson } from "./run-folders.ts";

/** A process id is given out again, so a run that has been silent this long is not taken for alive. */
const SILENT_MS = 10 * 60_000;

export interface RoomStatus extends Pick<RoomRecord, "label" | "phase" | "outcome" | "note"> {
  steps: number;
  musts: string;
  problems: number;
  usage: ModelUsage;
  /** When it last took a step or changed phase. */
  activeAt: string;
}

export interface RunStatus {
  format: 1;
  run: number;
  /** `lost`: its process died without a word. */
  state: "running" | "done" | "cancelled" | "failed" | "lost";
  pid: number;
  startedAt: string;
  updatedAt: string;
  rooms: RoomStatus[];
  /** Its temporary folder, for as long as that exists. */
  scratch?: string | undefined;
  failure?: Failure;
}

export function firstStatus({ number }: RunFolder, pid: number): RunStatus {
  const now = new Date().toISOString();
  return {
    format: 1,
    run: number,
    state: "running",
    pid,
    startedAt: now,
    updatedAt: now,
    rooms: [],
  };
}

export function statusOfRoom(record: RoomRecord): RoomStatus {
  const { label, phase, outcome, note, steps, problems, usage } = record;
  return {
    label,
    phase,
    outcome,
    note,
    steps: steps.length,
    musts: mustsText(record),
    problems: problems.length,
    usage: addUsage(usage.room, usage.operator),
    activeAt: new Date().toISOString(),
  };
}

export function saveStatus({ place }: RunFolder, status: RunStatus): void {
  saveJson(join(place, "status.json"), { ...status, updatedAt: new Date().toISOString() });
}

export function loadStatus(run: RunFolder): RunStatus {
  const load = (): RunStatus =>
    loadJson<RunStatus>(join(run.place, "status.json")) ?? firstStatus(run, 0);
  const status = load();
  if (status.state !== "running" || isAlive(status)) return status;
  // It may have ended well since the first reading.
  const last = load();
  return last.state === "running" ? { ...last, state: "lost" } : last;
}

function isAlive({ pid, updatedAt }: RunStatus): boolean {
  try {
    return pid > 0 && Date.now() - Date.parse(updatedAt) < SILENT_MS && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** By a file that the run looks for, so that no signal can reach another process by mistake. */
export function askToCancel({ place }: RunFolder): void {
  writeFileSync(join(place, "cancel"), "");
}

export function isAskedToCancel({ place }: RunFolder): boolean {
  return existsSync(join(place, "cancel"));
}
