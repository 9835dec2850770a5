import type { RoomRecord } from "@proctor/core";
import { type Attempt, StaleAttemptError, saveRooms, serviceLog } from "@proctor/platform";
import type { RoomWatcher } from "@proctor/rooms";
import { repeat } from "../steps/repeat.ts";
import { imageAllowance } from "./image-allowance.ts";

const PAUSE_MS = 700;

/** Stores rooms as they change, a little behind, and once more when it is disposed of. */
export function liveRooms(attempt: Attempt, stopped: AbortSignal): RoomWatcher & AsyncDisposable {
  const changed = new Set<RoomRecord>();
  const images = new Map<string, Buffer>();
  const admits = imageAllowance();

  async function write(): Promise<void> {
    const [records, shots] = [[...changed], new Map(images)];
    if (records.length + shots.size === 0) return;
    changed.clear();
    await saveRooms(attempt, records, shots).catch((error: unknown) => {
      for (const record of records) changed.add(record);
      throw error;
    });
    for (const name of shots.keys()) images.delete(name);
  }
  function onError(err: unknown): void {
    if (!(err instanceof StaleAttemptError)) serviceLog().warn({ err }, "Could not store a room");
  }

  const done = new AbortController();
  const writing = repeat(write, {
    pauseMs: PAUSE_MS,
    signal: AbortSignal.any([stopped, done.signal]),
    onError,
  });
  return {
    onRoom: (record) => void changed.add(record),
    onImage(name, image) {
      if (admits(name, image)) images.set(name, image);
    },
    async [Symbol.asyncDispose]() {
      done.abort();
      await writing;
      await write().catch(onError);
    },
  };
}
