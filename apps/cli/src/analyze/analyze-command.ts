import type { Command } from "commander";
import { runCommand } from "../run-command.ts";
import type { AnalyzeFlags } from "./run-analyze.ts";

const EXAMPLES = `
Examples:
  proctor analyze                      run the tests, and rerun what fails
  proctor analyze report.json junit.xml

It exits with 0 whatever failed. Without --refine it needs no model, and sends nothing.`;

export function addAnalyzeCommand(program: Command): void {
  program
    .command("analyze")
    .description("Group failing tests by cause, and say whose fault each is.")
    .argument(
      "[report...]",
      "JSON of Playwright, Vitest or Jest, or JUnit XML (default: run the tests)",
    )
    .option("--output <file>", "also write the analysis here, for proctor check --analysis")
    .option("--refine", "ask a model about failures with no known owner, printing what it is sent")
    .option("--json", "print the analysis as one JSON object")
    .addHelpText("after", EXAMPLES)
    .action((reports: string[], flags: AnalyzeFlags) =>
      runCommand({ readsConfig: false }, async (context) =>
        (await import("./run-analyze.ts")).runAnalyze(reports, flags, context),
      ),
    );
}
