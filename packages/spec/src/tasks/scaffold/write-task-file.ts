import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  type Call,
  TASK_FOLDER,
  type TaskEntry,
  addToTask,
  declaredBy,
  readTask,
  writeTask,
} from "@proctor/core";
import { ignoreOwnFolder } from "@proctor/score";
import { readFound } from "../find-tasks.ts";
import { type ModuleInterface, briefFor } from "../interface/read-module.ts";
import { type Findings, newQuestions } from "./new-questions.ts";
import type { PlannedTask } from "./plan-tasks.ts";
import type { ScaffoldRequest, ScaffoldedTask } from "./scaffold-tasks.ts";

const MOST_EXAMPLE_CALLS = 10;
const LONGEST_EXAMPLE_CALL = 400;

/** The file is read only now, since its owner may have gone on answering while the tests ran. */
export function writeOne(
  root: string,
  { module, id, file }: PlannedTask,
  { fresh, criteria = [] }: ScaffoldRequest,
  findings: Findings | undefined,
): ScaffoldedTask {
  const isNew = !existsSync(join(root, file));
  const calls = findings?.found.testedCalls[module.path] ?? [];
  const text = isNew
    ? writeTask({
        ...briefFor(module, { id, isFresh: fresh }),
        module: importedAs(module, calls),
        exampleCalls: exampleCalls(module, calls),
      })
    : readFound(root, file).text;
  const { entries, task } = readTask(text);
  const declared = new Set(task?.brief.signatures.map((each) => declaredBy(each)?.name));
  const signatures = fresh
    ? []
    : module.signatures.filter((each) => !declared.has(declaredBy(each)?.name));
  const { questions, openQuestions } = newQuestions(module, entries, findings);

  const counts = save(
    root,
    file,
    addToTask(text, { signatures, questions, openQuestions, criteria }),
  );
  const imported = counts.answered - countEntries(entries).answered;
  const added = {
    questions: questions.length,
    openQuestions: openQuestions.length,
    imported,
    requirements: 0,
    drafted: 0,
  };
  return { file, id, path: module.path, isNew, added, ...counts };
}

/** Adds what the spec agent drafts to a task's file and to its counts. Returns the agent's notes. */
export async function draftOne(
  root: string,
  module: ModuleInterface,
  task: ScaffoldedTask,
  draft: NonNullable<ScaffoldRequest["draft"]>,
): Promise<string[]> {
  const before = readFound(root, task.file);
  const { entries, task: held } = before.reading;
  const { additions, notes } = await draft({
    root,
    module,
    entries,
    requirements: held?.brief.requirements,
  });
  const { text, reading } = readFound(root, task.file);
  // An entry's number may have changed if the file was edited meanwhile. A question's id has not.
  const answers = additions.answers.filter(
    ({ to }) => text === before.text || typeof to === "string",
  );
  Object.assign(task, save(root, task.file, addToTask(text, { ...additions, answers })));
  task.added.drafted = task.answered - countEntries(reading.entries).answered;
  task.added.requirements = additions.requirements.length;
  return notes;
}

/** Calls that only pass through the module on their way from another are the last resort. */
function exampleCalls({ signatures }: ModuleInterface, calls: readonly Call[]): string[] {
  const names = new Set(signatures.map((each) => declaredBy(each)?.name));
  const direct = calls.filter(({ imports }) => imports.some(({ name }) => names.has(name)));
  const texts = (direct.length > 0 ? direct : calls).map(({ setup, expression }) =>
    [...setup, expression].join("\n"),
  );
  return [...new Set(texts)]
    .filter((text) => text.length <= LONGEST_EXAMPLE_CALL)
    .slice(0, MOST_EXAMPLE_CALLS);
}

/** Where Python's name for a file depends on the path that tests run with, their own import decides. */
function importedAs({ path, module, language }: ModuleInterface, calls: readonly Call[]): string {
  const dotted = `.${path.replace(/(?:\/__init__)?\.py$/, "").replaceAll("/", ".")}`;
  const used = calls
    .flatMap(({ imports }) => imports)
    .find((each) => dotted.endsWith(`.${each.module}`));
  return language === "python" && used ? used.module : module;
}

function countEntries(
  entries: readonly TaskEntry[],
): Pick<ScaffoldedTask, "answered" | "unanswered" | "toCheck"> {
  return {
    answered: entries.filter(({ state }) => state === "answered").length,
    unanswered: entries.filter(({ state }) => state === "todo").length,
    toCheck: entries.filter(({ check }) => check !== undefined).length,
  };
}

/** A kill leaves the old text or the new, never a part of either. */
function save(root: string, file: string, text: string): ReturnType<typeof countEntries> {
  const path = join(root, file);
  mkdirSync(dirname(path), { recursive: true });
  if (file.startsWith(`${TASK_FOLDER}/`)) ignoreOwnFolder(root);
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    writeFileSync(`${path}.${process.pid}`, text);
    renameSync(`${path}.${process.pid}`, path);
  }
  return countEntries(readTask(text).entries);
}
