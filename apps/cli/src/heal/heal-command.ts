import type { Command } from "commander";
import { dollars, wholeNumber } from "../flag-values.ts";
import { runCommand } from "../run-command.ts";
import type { HealFlags } from "./run-heal.ts";

const EXAMPLES = `
Examples:
  proctor heal                  run the tests, and mend those that fail by their own fault
  proctor heal report.json      start from a runner's report
  proctor heal --dry-run

It sends the failing tests' files to your model, and edits them only once every gate has passed.
It exits with 0 when no failure is left, and else with 1.`;

export function addHealCommand(program: Command): void {
  program
    .command("heal")
    .description("Have an agent mend the failures that are a test's own fault, and no others.")
    .argument("[report...]", "reports of the code as it is now (default: run the tests)")
    .option("--dry-run", "print the patch, and edit no file")
    .option("--attempts <n>", "the most edits to try for each cause (default: 3)", wholeNumber(10))
    .option("--max-tokens <n>", "the most tokens to spend", wholeNumber(1e9))
    .option("--max-dollars <amount>", "the most US dollars to spend", dollars)
    .option("--json", "print the report as one JSON object")
    .addHelpText("after", EXAMPLES)
    .action((reports: string[], flags: HealFlags) =>
      runCommand({ readsConfig: false }, async (context) =>
        (await import("./run-heal.ts")).runHeal(reports, flags, context),
      ),
    );
}
