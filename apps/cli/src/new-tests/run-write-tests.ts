import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  RunFailure,
  type ScoreReport,
  type WrittenTests,
  badUsage,
  tally,
  verdictOf,
} from "@proctor/core";
import { score } from "@proctor/score";
import {
  type JobContext,
  applyEdits,
  loadTasks,
  shellWord,
  writeTests,
  writeTestsJob,
} from "@proctor/spec";
import { EXIT } from "../exit-codes.ts";
import { localJobs } from "../job/local-jobs.ts";
import type { CommandContext } from "../run-command.ts";
import { painterFor } from "../terminal-text.ts";
import { type Answer, type Scores, describeWritten } from "./describe-written.ts";

export interface WriteTestsFlags {
  taskId?: string;
  dryRun?: boolean;
  workers: number;
  json?: boolean;
}

export async function runWriteTests(
  path: string,
  { taskId, dryRun = false, workers }: WriteTestsFlags,
  { print, ...given }: CommandContext,
): Promise<number> {
  const context = { ...given, workers };
  const tasks = await loadTasks(context.root, { path, taskId });
  const answers = tasks.flatMap(({ file, task: { brief, criteria } }) =>
    criteria.flatMap(({ example, ...criterion }): Answer[] => {
      const id = `${brief.id.slice(0, 80)}:${criterion.number}`;
      return example ? [{ ...criterion, file, example: { ...example, id } }] : [];
    }),
  );
  const sentences = tasks.flatMap(({ task }) => task.criteria).length - answers.length;
  if (answers.length === 0)
    throw noAnswers(
      path,
      tasks.map(({ file }) => file),
      sentences,
    );

  const examples = answers.map(({ example }) => example);
  const paths = [...new Set(examples.map((it) => it.path))].filter((it) =>
    existsSync(join(context.root, it)),
  );
  const report = await scoreBefore(paths, context);
  const input = { examples, missed: typeof report === "string" ? undefined : missedIn(report) };
  // What a model drafted is its code, and runs only in a sandbox.
  const written = answers.some(({ author }) => author === "spec-agent")
    ? await (
        await localJobs(context)
      )(writeTestsJob, input)
    : await writeTests(input, context);

  const files = new Map([...written.files, ...written.disagreeingFiles].map((it) => [it.path, it]));
  const edits = [...files.values()]
    .filter(({ text, before }) => text !== before)
    .map(({ path, text, before = null }) => ({ path, before, after: text }));
  if (!dryRun) applyEdits(context.root, edits);

  const scores = scoresOf(report, written);
  const result = { answers, written, edits, scores, sentences, dryRun };
  print(
    { type: "finished", ...written, scores, written: dryRun ? [] : edits.map((it) => it.path) },
    () =>
      describeWritten(
        result,
        typeof report === "string" ? undefined : report,
        painterFor(process.stdout),
      ),
  );
  const isAmiss = written.examples.some(({ verdict }) => /^(disagrees|broken)$/.test(verdict.kind));
  return isAmiss ? EXIT.belowMinimum : EXIT.ok;
}

/** Or why there is none. A test that disagreed last time must not keep a new answer from replacing it. */
async function scoreBefore(paths: string[], context: JobContext): Promise<ScoreReport | string> {
  if (paths.length === 0) return "There is no source to score.";
  try {
    return await score({ ...context, paths });
  } catch (error) {
    const kinds = ["red-baseline", "no-tests", "no-source", "code-never-loaded"];
    if (!(error instanceof RunFailure) || !kinds.includes(error.failure.kind)) throw error;
    return error.message;
  }
}

function missedIn({ files }: ScoreReport): Record<string, string[]> {
  return Object.fromEntries(
    Object.entries(files).map(([path, { mutants }]) => [
      path,
      mutants.filter(({ status }) => verdictOf(status) === "missed").map(({ id }) => id),
    ]),
  );
}

function scoresOf(report: ScoreReport | string, { score: change }: WrittenTests): Scores {
  if (typeof report === "string") return { unknown: report };
  if (change && "unknown" in change) return change;
  const caught = new Set(change?.caught);
  const mutants = Object.values(report.files).flatMap((file) => file.mutants);
  const now = mutants.map(({ id, status }) => ({
    status: caught.has(id) ? ("Killed" as const) : status,
  }));
  return { before: tally(mutants), after: tally(now) };
}

function noAnswers(path: string, files: string[], sentences: number): RunFailure {
  const repair =
    sentences > 0
      ? ` A criterion that is a sentence needs a model: proctor repair ${shellWord(path)}`
      : "";
  return badUsage(
    "No answer names a call and an outcome, so there is no test to write.",
    `Answer a question there with an option's number, or add a criterion such as "total([]) returns 0".${repair}`,
    files,
  );
}
