import {
  type ProctorConfig,
  RunFailure,
  TASK_FOLDER,
  TASK_ID,
  badUsage,
  languageOfName,
  taskIdFor,
} from "@proctor/core";
import { findSources, readTree } from "@proctor/score";
import { type FoundTask, TASK_FILE, hasId, listTasks } from "../find-tasks.ts";
import { givenPathInside } from "../given-path.ts";
import { type ModuleInterface, emptyModule, readModule } from "../interface/read-module.ts";
import { unreadableTask } from "../load-tasks.ts";
import { statWithin } from "../project-files.ts";
import { shellWord } from "../shell-word.ts";

export interface ScaffoldChoice {
  /** A module or a folder, as the user typed it. */
  path: string;
  /** The code is to be written anew, and need not exist. */
  fresh?: boolean | undefined;
  taskId?: string | undefined;
}

/** A module, and the file that has or will have its task. */
export interface PlannedTask {
  module: ModuleInterface;
  id: string;
  file: string;
}

/** Decides which tasks to write. All that can be wrong with the request is found here, before any test runs. */
export async function planTasks(
  root: string,
  config: ProctorConfig,
  choice: ScaffoldChoice,
  notes: string[],
): Promise<PlannedTask[]> {
  const { taskId, fresh = false } = choice;
  const modules = await modulesAt(root, config, choice, notes);
  if (taskId !== undefined && !TASK_ID.test(taskId)) {
    throw badUsage(
      `${taskId} cannot be a task's id.`,
      "Use up to 100 letters, digits, dots, dashes and underscores.",
    );
  }
  if (taskId !== undefined && modules.length > 1) {
    throw badUsage(
      `--task-id names one task, and ${choice.path} holds ${modules.length} modules.`,
      "Name one module, or leave --task-id out.",
    );
  }

  const existing = listTasks(root);
  const newIds = new Set<string>();
  const holderOf = (id: string): FoundTask | undefined =>
    existing.find((found) => hasId(found, id));
  return modules.map((module) => {
    const usualId = `${taskIdFor(module.path)}${fresh ? "_fresh" : ""}`;
    const own = existing.find((found) => {
      const { path, isFresh } = found.reading.identity;
      if (!path) return hasId(found, taskId ?? usualId);
      return (
        path === module.path && isFresh === fresh && (taskId === undefined || hasId(found, taskId))
      );
    });
    if (own && !own.reading.task) throw unreadableTask(own.file, own.reading.problems);
    if (own?.reading.task) return { module, id: own.reading.task.brief.id, file: own.file };

    const other = taskId === undefined ? undefined : holderOf(taskId);
    if (other)
      throw badUsage(
        `${other.file} already has the id ${taskId}, for other work.`,
        "Choose another id.",
      );
    let id = taskId ?? usualId;
    for (let count = 2; holderOf(id) || newIds.has(id.toLowerCase()); count++)
      id = `${usualId}_${count}`;
    newIds.add(id.toLowerCase());
    return { module, id, file: `${TASK_FOLDER}/${id}.yaml` };
  });
}

async function modulesAt(
  root: string,
  config: ProctorConfig,
  { path: typed, fresh }: ScaffoldChoice,
  notes: string[],
): Promise<ModuleInterface[]> {
  const path = givenPathInside(root, typed);
  const stats = statWithin(root, path);
  if (TASK_FILE.test(path))
    throw badUsage(`${typed} is not a module.`, "Give the module or folder that the task is for.");
  if (!stats && !(fresh && languageOfName(path))) {
    const example = languageOfName(path) ? shellWord(typed) : "src/name.py";
    throw badUsage(
      `${typed} does not exist.`,
      `For a module that is still to be written: proctor scaffold ${example} --fresh`,
    );
  }
  if (!stats?.isDirectory())
    return [importable(stats ? await readModule(root, path) : emptyModule(root, path))];

  const modules: ModuleInterface[] = [];
  for (const source of findSources(await readTree(root), [path], config.score.exclude).sources) {
    try {
      const module = await readModule(root, source);
      if (module.signatures.length > 0) modules.push(importable(module));
    } catch (error) {
      if (!(error instanceof RunFailure)) throw error;
      notes.push([error.message, ...error.failure.details].join(" "));
    }
  }
  if (modules.length > 0) return modules;
  throw new RunFailure({
    kind: "no-source",
    message: `${typed} holds no module with a public name.`,
    details: notes,
    advice: "Name Python, TypeScript or JavaScript source.",
  });
}

function importable(module: ModuleInterface): ModuleInterface {
  if (module.language !== "python" || /^[\p{ID_Continue}.]+$/u.test(module.module)) return module;
  throw badUsage(
    `${module.path} has a name that Python cannot import, so it gets no task.`,
    "Rename it with letters, digits and underscores.",
  );
}
