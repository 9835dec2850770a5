import { badUsage } from "@proctor/core";
import { applyEdits, loadTasks, readRepair, shellWord, takeTests } from "@proctor/spec";
import { EXIT } from "../exit-codes.ts";
import { localJobs } from "../job/local-jobs.ts";
import type { CommandContext } from "../run-command.ts";
import { painterFor } from "../terminal-text.ts";
import { describeTaken } from "./describe-taken.ts";

export interface TakeTestsFlags {
  taskId?: string;
  fresh?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export async function runTakeTests(
  path: string,
  { taskId, fresh, dryRun = false }: TakeTestsFlags,
  { print, ...context }: CommandContext,
): Promise<number> {
  const { root } = context;
  const tasks = await loadTasks(root, { path, taskId, fresh });
  const reports = tasks.flatMap(({ task }) => readRepair(root, task.brief.id)?.report ?? []);
  if (reports.length === 0) {
    throw badUsage(
      `${path} has not been repaired here, so there are no tests to take.`,
      `To have them written: proctor repair ${shellWord(path)}`,
    );
  }

  const runJob = await localJobs(context);
  let isGreen = true;
  for (const report of reports) {
    const taken = await takeTests({ root, report, runJob });
    if (!dryRun) applyEdits(root, taken.edits);
    const { id } = report.brief;
    print({ type: "finished", task: id, dryRun, ...taken }, () =>
      describeTaken(taken, { taskId: id, dryRun }, painterFor(process.stdout)),
    );
    const untaken = taken.kept.filter(({ reason }) => reason === "not-ours");
    isGreen &&= [taken.backed, taken.ownReading, taken.notRun, untaken].flat().length === 0;
  }
  return isGreen ? EXIT.ok : EXIT.belowMinimum;
}
