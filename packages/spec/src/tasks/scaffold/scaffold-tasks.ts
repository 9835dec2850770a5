import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  type Call,
  type Failure,
  type JobContext,
  RunFailure,
  TASK_FOLDER,
  type TaskAdditions,
  type TaskEntry,
  addToTask,
  badUsage,
  declaredBy,
  readTask,
  writeTask,
} from "@proctor/core";
import { score, ignoreOwnFolder } from "@proctor/score";
import type { DraftRequest, TaskDraft } from "../../drafting/draft-task.ts";
import { questionsFor } from "../../questions/find-questions.ts";
import { readFound } from "../find-tasks.ts";
import { type ModuleInterface, briefFor } from "../interface/read-module.ts";
import { statWithin } from "../project-files.ts";
import { type Findings, newQuestions } from "./new-questions.ts";
import { type PlannedTask, type ScaffoldChoice, planTasks } from "./plan-tasks.ts";

const MOST_EXAMPLE_CALLS = 10;
const LONGEST_EXAMPLE_CALL = 400;

export interface ScaffoldRequest extends ScaffoldChoice {
  budgetSeconds?: number | undefined;
  /** Imported criteria, for a task of one module. */
  criteria?: TaskAdditions["criteria"];
  /** The spec agent. It is given no `#?` note, and none of the module's bodies. */
  draft?: ((task: DraftRequest) => Promise<TaskDraft>) | undefined;
}

export interface ScaffoldedTask {
  file: string;
  id: string;
  path: string;
  isNew: boolean;
  /** Counts of what this run put in. */
  added: {
    questions: number;
    openQuestions: number;
    imported: number;
    requirements: number;
    drafted: number;
  };
  answered: number;
  unanswered: number;
  /** Drafted answers that a person should check. */
  toCheck: number;
}

export interface Scaffolded {
  tasks: ScaffoldedTask[];
  /** Sentences for the user, on what was left out and why. */
  notes: string[];
  /** Why there are no questions about missed faults. */
  unscored?: Failure;
  /** Why the spec agent stopped. The tasks are written all the same. */
  undrafted?: Failure;
}

/** Writes a task for each module, or adds to the one that it has. No answer is changed or dropped. */
export async function scaffoldTasks(
  request: ScaffoldRequest,
  context: JobContext,
): Promise<Scaffolded> {
  const { root, config } = context;
  const result: Scaffolded = { tasks: [], notes: [] };
  const planned = await planTasks(root, config, request, result.notes);
  if (request.criteria && planned.length > 1) {
    throw badUsage(
      `Criteria are imported into one task, and ${request.path} holds ${planned.length} modules.`,
      "Name the module that they are about.",
    );
  }

  const orNote =
    (key: "unscored" | "undrafted") =>
    (error: unknown): undefined => {
      if (!(error instanceof RunFailure) || context.signal.aborted) throw error;
      result[key] = error.failure;
    };
  const paths = planned.map(({ module }) => module.path).filter((path) => statWithin(root, path));
  const findings =
    paths.length > 0 ? await examine(paths, request, context).catch(orNote("unscored")) : undefined;
  result.tasks = planned.map((plan) => writeOne(root, plan, request, findings));

  for (const [at, task] of result.tasks.entries()) {
    const module = planned[at]?.module;
    if (!request.draft || !module || result.undrafted) break;
    const message = `Drafting ${task.id} from the documentation`;
    context.onProgress({ type: "progress", phase: "questions", message });
    const notes = await draftOne(root, module, task, request.draft).catch(orNote("undrafted"));
    result.notes.push(
      ...(notes ?? []).map((note) => (planned.length > 1 ? `${task.id}: ${note}` : note)),
    );
  }
  return result;
}

/** Adds what the spec agent drafts to a task's file and to its counts. Returns the agent's notes. */
async function draftOne(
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

async function examine(
  paths: string[],
  { budgetSeconds }: ScaffoldRequest,
  context: JobContext,
): Promise<Findings> {
  const report = await score({ ...context, paths, keepGoing: true });
  return { report, found: await questionsFor(report, context, budgetSeconds) };
}

/** The file is read only now, since its owner may have gone on answering while the tests ran. */
function writeOne(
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
