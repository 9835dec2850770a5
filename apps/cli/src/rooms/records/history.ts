import { join } from "node:path";
import type { RoomRun } from "@proctor/core";
import { ROOMS_FOLDER, loadJson, saveJson } from "./run-folders.ts";

const FILE = `${ROOMS_FOLDER}/history.json`;

/** Each run that judged a room, oldest first. A run's id is its number. It outlasts the runs' folders. */
export function loadHistory(root: string): RoomRun[] {
  return loadJson<{ format: 1; runs: RoomRun[] }>(join(root, FILE))?.runs ?? [];
}

export function saveHistory(root: string, runs: readonly RoomRun[]): void {
  saveJson(join(root, FILE), { format: 1, runs });
}
