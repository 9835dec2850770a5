import { readFileSync, readdirSync, statSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import {
  MAX_TASK_LENGTH,
  TASK_FOLDERS,
  type TaskReading,
  badUsage,
  projectPath,
  readTask,
  taskIdFor,
} from "@proctor/core";
import { isWithin } from "@proctor/runners";
import { givenPath, givenPathInside } from "./given-path.ts";
import { statWithin } from "./project-files.ts";
import { shellWord } from "./shell-word.ts";

export const TASK_FILE = /\.ya?ml$/i;
/** A character takes three bytes at most. */
const MAX_TASK_BYTES = 3 * MAX_TASK_LENGTH;

export interface TaskSelector {
  /** A module, a folder of them, a task file or a task's id. With none, every task. */
  path?: string | undefined;
  taskId?: string | undefined;
}

export interface FoundTask {
  /** From the root. */
  file: string;
  text: string;
  reading: TaskReading;
}

/** Every task in the usual folders, with or without errors. */
export function listTasks(root: string): FoundTask[] {
  return taskFiles(root).map((file) => readFound(root, file));
}

/** The tasks that a user means. Throws a `RunFailure` where there is none. */
export function findTasks(root: string, { path: typed, taskId }: TaskSelector): FoundTask[] {
  if (typed !== undefined && TASK_FILE.test(typed))
    return [readFound(root, givenPath(root, typed))];
  const path = typed === undefined ? "." : givenPathInside(root, typed);
  const all = listTasks(root);
  const atPath = all.filter(
    (found) => isAbout(found, path) || (isWithin(found.file, path) && path !== "."),
  );
  const chosen = atPath.length > 0 ? atPath : all.filter((found) => hasId(found, typed ?? ""));
  const found = chosen.filter((each) => taskId === undefined || hasId(each, taskId));
  if (found.length > 0) return found;

  const what = [taskId && `with the id ${taskId}`, typed && `for ${typed}`]
    .filter(Boolean)
    .join(" ");
  throw badUsage(
    `There is no task ${what || "in this folder"}.`,
    `To write one: proctor scaffold ${typed === undefined ? "PATH" : shellWord(typed)}`,
    all
      .slice(0, 10)
      .map(({ file, reading }) => `${file} is for ${reading.identity.path || "no module"}`),
  );
}

/** Every file and folder that can hold criteria, from the root. Git's history can too. */
export function criteriaPaths(
  root: string,
  loaded: readonly { file: string; seedTests: readonly string[] }[] = [],
): string[] {
  const paths = [
    ".proctor",
    ...TASK_FOLDERS,
    // qikly keeps the tests that it wrote from the criteria, and its logs, here.
    ...(statWithin(root, "inputs_private") ? ["outputs"] : []),
    ...listTasks(root).flatMap(({ reading }) => reading.seedTests),
    ...loaded.flatMap(({ file, seedTests }) => [file, ...seedTests]),
  ];
  const inside = [...new Set(paths)].filter((path) => path !== "." && !isWithin(path, ".."));
  return inside.filter((path) => !inside.some((other) => other !== path && isWithin(path, other)));
}

export function hasId({ file, reading }: FoundTask, id: string): boolean {
  return [reading.identity.id, posix.parse(file).name].some(
    (each) => each?.toLowerCase() === id.toLowerCase(),
  );
}

function isAbout(found: FoundTask, path: string): boolean {
  const own = projectPath(found.reading.identity.path ?? "");
  if (path === ".") return true;
  if (!found.reading.identity.path || own === undefined) return hasId(found, taskIdFor(path));
  return isWithin(own, path) || isWithin(path, own);
}

function taskFiles(root: string): string[] {
  return TASK_FOLDERS.filter((folder) => statWithin(root, folder)?.isDirectory()).flatMap(
    (folder) =>
      readdirSync(join(root, folder), { withFileTypes: true })
        .filter(
          (entry) => entry.isFile() && TASK_FILE.test(entry.name) && !entry.name.startsWith("."),
        )
        .map(({ name }) => `${folder}/${name}`)
        .sort(),
  );
}

export function readFound(root: string, file: string): FoundTask {
  const stats = statSync(resolve(root, file), { throwIfNoEntry: false });
  if (!stats?.isFile()) {
    throw badUsage(
      `There is no task file ${file}.`,
      "Give a task file, or the path that you gave to proctor scaffold.",
    );
  }
  const text =
    stats.size > MAX_TASK_BYTES
      ? " ".repeat(MAX_TASK_LENGTH + 1)
      : readFileSync(resolve(root, file), "utf8");
  return { file, text, reading: readTask(text) };
}
