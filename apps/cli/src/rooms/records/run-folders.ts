import {
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { badUsage } from "@proctor/core";
import { ignoreOwnFolder } from "@proctor/score";

export const ROOMS_FOLDER = ".proctor/rooms";

/** A run's folder, and that folder as the user would type it. */
export interface RunFolder {
  number: number;
  place: string;
  path: string;
}

/** The latest first. */
export function listRuns(root: string): RunFolder[] {
  const folder = join(root, ROOMS_FOLDER);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => /^[1-9]\d*$/.test(name))
    .map((name) => runFolder(root, Number(name)))
    .sort((a, b) => b.number - a.number);
}

/** By default the latest. */
export function findRun(root: string, number?: number): RunFolder {
  const runs = listRuns(root);
  const run = runs.find((each) => each.number === (number ?? each.number));
  if (run) return run;
  throw badUsage(
    runs[0] ? `There is no run ${number}.` : "No rooms have been run here.",
    runs[0] ? `The latest is run ${runs[0].number}.` : "Start with: proctor rooms run",
  );
}

/** `last` is the last number that the history has, whose folder may have been deleted. */
export function createRun(root: string, last: number): RunFolder {
  mkdirSync(join(root, ROOMS_FOLDER), { recursive: true });
  ignoreOwnFolder(root);
  const run = runFolder(root, Math.max(listRuns(root)[0]?.number ?? 0, last) + 1);
  mkdirSync(run.place);
  return run;
}

/** Whole or not at all, since another process may be reading it. */
export function saveJson(place: string, data: unknown): void {
  writeFileSync(`${place}.${process.pid}`, `${JSON.stringify(data, null, 2)}\n`);
  renameSync(`${place}.${process.pid}`, place);
}

/** One of Proctor's own records. Undefined where there is none. */
export function loadJson<Data extends { format: 1 }>(place: string): Data | undefined {
  if (!existsSync(place)) return undefined;
  let format: unknown;
  try {
    const data = JSON.parse(readFileSync(place, "utf8")) as Data;
    if ((format = data.format) === 1) return data;
  } catch {
    // It is named below.
  }
  const isNewer = typeof format === "number";
  throw badUsage(
    `${place} ${isNewer ? "was written by a later version of Proctor" : "is damaged"}.`,
    isNewer ? "Update Proctor." : "Restore it, or delete it to start without it.",
  );
}

function runFolder(root: string, number: number): RunFolder {
  const path = `${ROOMS_FOLDER}/${number}`;
  return { number, path, place: join(root, path) };
}
