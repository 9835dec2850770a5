import {
  type Failure,
  type JobContext,
  RunFailure,
  type TaskAdditions,
  badUsage,
  count,
} from "@proctor/core";
import { score } from "@proctor/score";
import type { DraftRequest, TaskDraft } from "../../drafting/draft-task.ts";
import { questionsFor } from "../../questions/find-questions.ts";
import { statWithin } from "../project-files.ts";
import type { Findings } from "./new-questions.ts";
import { type ScaffoldChoice, planTasks } from "./plan-tasks.ts";
import { draftOne, writeOne } from "./write-task-file.ts";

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
  const late = findings?.found.unasked.filter(({ reason }) => reason === "out-of-time") ?? [];
  if (late.length > 0) {
    result.notes.push(
      `The search for options ran out of time for ${count(late.length, "missed fault")}. A higher --budget may find more.`,
    );
  }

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

async function examine(
  paths: string[],
  { budgetSeconds }: ScaffoldRequest,
  context: JobContext,
): Promise<Findings> {
  const report = await score({ ...context, paths, keepGoing: true });
  return { report, found: await questionsFor(report, context, budgetSeconds) };
}
