import { constants } from "node:os";
import { type Failure, RunFailure, type ScoreEvent, tallyReport } from "@proctor/core";
import { type ScoreOptions, score } from "@proctor/score";
import { describeFailure } from "../describe-failure.ts";
import { EXIT, exitCodeFor } from "../exit-codes.ts";
import { readConfig } from "../read-config.ts";
import { painterFor, plain } from "../terminal-text.ts";
import { projectShortfalls, shortfall } from "./min-score.ts";
import { progressDisplay } from "./progress-display.ts";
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
  json?: boolean;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Scores the current folder and returns the exit code. */
export async function runScore(paths: string[], flags: ScoreFlags): Promise<number> {
  const { budget, minScore, json, keepGoing = false, ...options } = flags;
  const root = process.cwd();
  const display = progressDisplay(process.stderr);
  const emit = (event: ScoreEvent): void => void process.stdout.write(`${JSON.stringify(event)}\n`);
  const stop = new AbortController();
  for (const name of STOP_SIGNALS)
    process.once(name, () => stop.abort(128 + constants.signals[name]));

  try {
    const writeReports = reportWriter(flags);
    const onProgress = json ? emit : display.show;
    const report = await score({
      ...options,
      paths,
      keepGoing,
      root,
      budgetSeconds: budget,
      config: readConfig(root),
      onProgress,
      signal: stop.signal,
    });
    display.clear();
    await writeReports(report);
    if (json) emit({ type: "finished", tally: tallyReport(report) });
    else console.log(summarize(report, painterFor(process.stdout)));
    const problems = [
      ...projectShortfalls(report, flags),
      minScore === undefined ? undefined : shortfall(report, minScore),
    ].filter((problem) => problem !== undefined);
    for (const problem of problems) console.error(plain(problem));
    return problems.length === 0 ? EXIT.ok : EXIT.belowMinimum;
  } catch (error) {
    display.clear();
    if (stop.signal.aborted) return Number(stop.signal.reason);
    const failure = error instanceof RunFailure ? error.failure : ourOwnFailure(error);
    if (json) emit({ type: "failed", failure });
    else console.error(describeFailure(failure));
    return exitCodeFor(failure.kind);
  }
}

function ourOwnFailure(error: unknown): Failure {
  return {
    kind: "internal",
    message: "Proctor broke before it could finish, so there is no score.",
    details: [],
    advice: "If the cause above is not your machine's, such as a full disk, please report it.",
    log: error instanceof Error ? error.stack : String(error),
  };
}
