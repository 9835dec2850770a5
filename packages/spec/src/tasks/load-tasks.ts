import {
  RunFailure,
  type Task,
  type TaskProblem,
  type TaskReading,
  badUsage,
  languageOfName,
  readTask,
} from "@proctor/core";
import { type TaskSelector, findTasks } from "./find-tasks.ts";
import { moduleName } from "./interface/module-name.ts";
import { readModule } from "./interface/read-module.ts";
import { statWithin } from "./project-files.ts";
import { shellWord } from "./shell-word.ts";

export interface LoadedTask {
  /** From the root. */
  file: string;
  text: string;
  task: Task;
  /** Tests that the task brings with it. */
  seedTests: string[];
}

/**
 * The tasks that a user means, ready for use. Of a module that has both kinds, `fresh` says which.
 * Throws a `RunFailure` where there is none, or one has errors.
 */
export async function loadTasks(
  root: string,
  selector: TaskSelector & { fresh?: boolean | undefined },
): Promise<LoadedTask[]> {
  const found = findTasks(root, selector);
  const isWanted = ({ identity }: TaskReading): boolean =>
    identity.isFresh === (selector.fresh ?? false);
  const covered = new Set(
    found.filter(({ reading }) => isWanted(reading)).map(({ reading }) => reading.identity.path),
  );
  const loaded: LoadedTask[] = [];
  for (const { file, text, reading } of found) {
    if (!isWanted(reading) && covered.has(reading.identity.path)) continue;
    const { task, problems, seedTests } = await readTaskIn(root, text);
    if (!task) throw unreadableTask(file, problems);
    const twin = loaded.find((each) => each.task.brief.id === task.brief.id);
    if (twin) {
      throw badUsage(
        `${twin.file} and ${file} are both the task ${task.brief.id}.`,
        "Remove one, or give the path of the one that you mean.",
      );
    }
    loaded.push({ file, text, task, seedTests });
  }
  return loaded;
}

/** Reads a task, taking from the project's code what it leaves open: its module's name and signatures. */
export async function readTaskIn(root: string, text: string): Promise<TaskReading> {
  const reading = readTask(text);
  const brief = reading.task?.brief;
  if (!brief || (!reading.isModuleGuessed && brief.signatures.length > 0)) return reading;
  if (!languageOfName(brief.path) || !statWithin(root, brief.path)?.isFile()) return reading;
  if (brief.signatures.length === 0) return readTask(text, await readModule(root, brief.path));
  return readTask(text, { module: moduleName(root, brief.path), signatures: [] });
}

export function unreadableTask(file: string, problems: readonly TaskProblem[]): RunFailure {
  return new RunFailure({
    kind: "bad-config",
    message: `${file} cannot be read.`,
    details: problems
      .filter(({ severity }) => severity === "error")
      .map(({ line, message }) => `line ${line}: ${message}`),
    advice: `Correct it. To check it: proctor validate ${shellWord(file)}`,
  });
}
