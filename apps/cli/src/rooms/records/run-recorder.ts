import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RoomWatcher } from "@proctor/rooms";
import type { RunFolder } from "./run-folders.ts";
import {
  type RunStatus,
  firstStatus,
  isAskedToCancel,
  saveStatus,
  statusOfRoom,
} from "./run-status.ts";

const HEARTBEAT_MS = 500;

export const transcriptOf = (run: RunFolder, label: string): string =>
  join(run.place, label, "transcript.jsonl");
export const screenshotPath = (name: string): string => `screens/${name.slice(0, 16)}.jpg`;

export interface RunRecorder extends RoomWatcher, Disposable {
  /** Aborts at `proctor rooms cancel`. */
  cancelled: AbortSignal;
  update(facts: Partial<Pick<RunStatus, "state" | "failure" | "scratch">>): void;
}

/** Keeps a run's folder up to date as it goes, for `watch` and `status` in another process. */
export function runRecorder(run: RunFolder): RunRecorder {
  const status = firstStatus(run, process.pid);
  const cancel = new AbortController();
  const heartbeat = setInterval(() => {
    saveStatus(run, status);
    if (isAskedToCancel(run)) cancel.abort();
  }, HEARTBEAT_MS);
  saveStatus(run, status);
  return {
    cancelled: cancel.signal,
    onRoom(record) {
      const at = status.rooms.findIndex(({ label }) => label === record.label);
      mkdirSync(join(run.place, record.label), { recursive: true });
      for (const step of record.steps.slice(status.rooms[at]?.steps ?? 0))
        appendFileSync(transcriptOf(run, record.label), `${JSON.stringify(step)}\n`);
      status.rooms[at < 0 ? status.rooms.length : at] = statusOfRoom(record);
      saveStatus(run, status);
    },
    onImage(name, image) {
      mkdirSync(join(run.place, "screens"), { recursive: true });
      writeFileSync(join(run.place, screenshotPath(name)), image);
    },
    update: (facts) => saveStatus(run, Object.assign(status, facts)),
    [Symbol.dispose]: () => clearInterval(heartbeat),
  };
}
