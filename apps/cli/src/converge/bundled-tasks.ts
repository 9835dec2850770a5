import { cpSync, existsSync, readFileSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { TASK_FOLDER, type Task, badUsage, readTask } from "@proctor/core";
import { writeProjectFile } from "@proctor/spec";
import { PROCTOR_ROOT } from "../job/proctor-files.ts";

const FOLDER = join(PROCTOR_ROOT, "examples/convergence");
const PYPROJECT = '[tool.pytest.ini_options]\npythonpath = ["."]\n';
const PACKAGE = {
  type: "module",
  scripts: { test: "vitest run" },
  devDependencies: { vitest: "*" },
};

export interface BundledTask {
  task: Task;
  text: string;
  /** Code that meets the criteria. No agent sees it. */
  solution: string;
  /** Tests of the criteria on other values. No agent sees them either. */
  heldOut: { path: string; text: string };
}

/** Those with these names, or else all. */
export function bundledTasks(names: readonly string[] = []): BundledTask[] {
  const all = readdirSync(FOLDER).filter((name) => existsSync(join(FOLDER, name, "task.yaml")));
  const unknown = names.find((name) => !all.includes(name));
  if (unknown !== undefined) {
    const advice = `The tasks are ${all.join(", ")}.`;
    throw badUsage(`There is no task named ${unknown}.`, advice);
  }
  return all.filter((name) => names.length === 0 || names.includes(name)).map(readBundled);
}

function readBundled(name: string): BundledTask {
  const read = (...path: string[]): string => readFileSync(join(FOLDER, name, ...path), "utf8");
  const text = read("task.yaml");
  const { task } = readTask(text);
  const path = readdirSync(join(FOLDER, name, "solved")).find((file) => /held.out/.test(file));
  if (!task || !path) throw new Error(`The bundled task ${name} is damaged.`);
  const heldOut = { path, text: read("solved", path) };
  return { task, text, heldOut, solution: read("solved", task.brief.path) };
}

/** Makes the project that a task starts from. One in JS borrows Proctor's own Vitest. */
export function layOut({ task: { brief }, text }: BundledTask, root: string): void {
  writeProjectFile(root, `${TASK_FOLDER}/${brief.id}.yaml`, text);
  if (!brief.isFresh) cpSync(join(FOLDER, brief.id, "start"), root, { recursive: true });
  if (brief.language === "python") return writeProjectFile(root, "pyproject.toml", PYPROJECT);
  writeProjectFile(root, "package.json", JSON.stringify(PACKAGE));
  symlinkSync(join(PROCTOR_ROOT, "node_modules"), join(root, "node_modules"));
}
