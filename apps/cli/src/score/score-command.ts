import { availableParallelism } from "node:os";
import type { Shard } from "@proctor/core";
import { type Command, InvalidArgumentError, Option } from "commander";
import { collect, wholeNumber } from "../flag-values.ts";
import { runCommand } from "../run-command.ts";
import { type ScoreFlags, runScore } from "./run-score.ts";

const MAX_WORKERS = 256;
const MAX_BUDGET_SECONDS = 604_800;

const EXAMPLES = `
Examples:
  proctor score                          score everything that is found
  proctor score src/billing --html report.html
  proctor score --base main --min-score 80

Exit codes: 0 scored, 1 below a minimum, 2 bad usage or no tests, 3 tests fail, 4 could not run.`;

export function addScoreCommand(program: Command): void {
  program
    .command("score")
    .description("Plant faults one at a time, and name those that no test notices.")
    .argument("[path...]", "files or folders to score (default: all the source that is found)")
    .option("--tests <path>", "run only the tests under this path (repeatable)", collect)
    .option("--base <ref>", "score only what changed since this branch left ref")
    .option("--report <file>", "write the report, in the mutation-testing-report-schema")
    .option("--html <file>", "write the report as one standalone page")
    .option("--markdown <file>", "write a summary for a pull request or a CI job")
    .option("--sarif <file>", "write the missed faults for code scanning")
    .option("--share", "upload the report to the Proctor that you logged in to, and print its page")
    .option(
      "--workers <n>",
      "test runners to use at once",
      wholeNumber(MAX_WORKERS),
      availableParallelism(),
    )
    .option(
      "--mutants <n>",
      "examine a random sample of n faults",
      wholeNumber(Number.MAX_SAFE_INTEGER),
    )
    .option("--seed <s>", "which sample to take (default: 0)")
    .option(
      "--budget <seconds>",
      "plant no more faults after this long, and score a sample (default: 600)",
      wholeNumber(MAX_BUDGET_SECONDS),
    )
    .option("--first-look", "plant faults for two minutes at most, and score a sample")
    .option("--keep-going", "when a project cannot be scored, report the others and exit with 1")
    .option("--only <id>", "examine only this fault (repeatable)", collect)
    .addOption(
      new Option("--shard <i/n>", "examine only the i-th of n equal shares of the faults")
        .argParser(shard)
        .conflicts("mutants"),
    )
    .option("--confirm", "repeat each missed fault as a real edit, in a new process")
    .option("--min-score <percent>", "exit with 1 when the score is lower", percent)
    .option("--no-cache", "reuse no verdict of an earlier run")
    .option("--cache-file <file>", "keep verdicts in this file, for runs in other checkouts")
    .option("--json", "print progress and the result as JSON lines")
    .addHelpText("after", EXAMPLES)
    .action((paths: string[], flags: ScoreFlags) =>
      runCommand(flags, (context) => runScore(paths, flags, context)),
    );
}

function shard(text: string): Shard {
  const [, index = 0, count = 0] =
    /^\s*(\d{1,4})\s*\/\s*(\d{1,4})\s*$/.exec(text)?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Give a shard and their number, such as 2/4.");
}

function percent(text: string): number {
  const number = Number(/^\s*([\d.]+)\s*%?\s*$/.exec(text)?.[1]);
  if (number >= 0 && number <= 100) return number;
  throw new InvalidArgumentError("Give a percentage from 0 to 100.");
}
