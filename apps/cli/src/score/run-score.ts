import { tallyReport } from "@proctor/core";
import { type ScoreOptions, score } from "@proctor/score";
import { EXIT } from "../exit-codes.ts";
import type { CommandContext } from "../run-command.ts";
import { painterFor, plain } from "../terminal-text.ts";
import { projectShortfalls, shortfall } from "./min-score.ts";
import { type ReportFlags, reportWriter } from "./report-files.ts";
import { summarize } from "./summary.ts";

export interface ScoreFlags
  extends
    ReportFlags,
    Pick<
      ScoreOptions,
      | "tests"
      | "base"
      | "workers"
      | "mutants"
      | "seed"
      | "only"
      | "cache"
      | "cacheFile"
      | "confirm"
      | "shard"
      | "keepGoing"
      | "firstLook"
    > {
  budget?: number;
  minScore?: number;
  share?: boolean;
  json?: boolean;
}

/** Scores the current folder and returns the exit code. */
export async function runScore(
  paths: string[],
  flags: ScoreFlags,
  { print, ...context }: CommandContext,
): Promise<number> {
  const { budget, minScore, keepGoing = false, share, ...options } = flags;
  const writeReports = reportWriter(flags);
  // Before the run, so that no work is lost to a missing token.
  const upload = share
    ? await (await import("../upload/prepare-share.ts")).prepareShare({ print, ...context })
    : undefined;
  // The project's tests inherit this environment.
  delete process.env.PROCTOR_TOKEN;
  const report = await score({ ...options, ...context, paths, keepGoing, budgetSeconds: budget });
  await writeReports(report);
  print({ type: "finished", tally: tallyReport(report) }, () =>
    summarize(report, painterFor(process.stdout)),
  );
  const problems = [
    ...projectShortfalls(report, flags),
    minScore === undefined ? undefined : shortfall(report, minScore),
  ].filter((problem) => problem !== undefined);
  for (const problem of problems) console.error(plain(problem));
  await upload?.(report);
  return problems.length === 0 ? EXIT.ok : EXIT.belowMinimum;
}
