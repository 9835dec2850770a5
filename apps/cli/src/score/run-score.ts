import { constants } from "node:os";
import { type Failure, RunFailure, type ScoreEvent, formatScore, tallyReport } from "@proctor/core";
import { type ScoreOptions, score } from "@proctor/score";
import { describeFailure } from "../describe-failure.ts";
import { EXIT, exitCodeFor } from "../exit-codes.ts";
import { readConfig } from "../read-config.ts";
import { painterFor } from "../terminal-text.ts";
import { progressDisplay } from "./progress-display.ts";
import { checkWritable, writeReport } from "./report-file.ts";
import { summarize } from "./summary.ts";

export interface ScoreFlags extends Pick<
  ScoreOptions,
  "tests" | "base" | "workers" | "mutants" | "seed" | "only" | "cache"
> {
  budget?: number;
  report?: string;
  minScore?: number;
  json?: boolean;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Scores the current folder and returns the exit code. */
export async function runScore(paths: string[], flags: ScoreFlags): Promise<number> {
  const { report: reportFile, budget, minScore, json, ...options } = flags;
  const root = process.cwd();
  const display = progressDisplay(process.stderr);
  const emit = (event: ScoreEvent): void => void process.stdout.write(`${JSON.stringify(event)}\n`);
  const stop = new AbortController();
  for (const name of STOP_SIGNALS)
    process.once(name, () => stop.abort(128 + constants.signals[name]));

  try {
    if (reportFile !== undefined) checkWritable(reportFile);
    const onProgress = json ? emit : display.show;
    const report = await score({
      ...options,
      root,
      paths,
      budgetSeconds: budget,
      config: readConfig(root),
      onProgress,
      signal: stop.signal,
    });
    display.clear();
    if (reportFile !== undefined) writeReport(reportFile, report);
    const tally = tallyReport(report);
    if (json) emit({ type: "finished", tally });
    else console.log(summarize(report, painterFor(process.stdout)));
    if (minScore === undefined || tally.score === null || tally.score >= minScore) return EXIT.ok;
    console.error(`The score of ${formatScore(tally.score)} is below the minimum of ${minScore}%.`);
    return EXIT.belowMinimum;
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
