import type { Command } from "commander";
import { wholeNumber } from "../flag-values.ts";
import { type CommandContext, runCommand } from "../run-command.ts";

type Work = typeof import("./room-findings.ts");

const runNumber = wholeNumber(1e9);

const EXAMPLES = `
Examples:
  proctor findings
  proctor findings --since 3
  proctor findings merge 3f9c 81ab     these two are one problem
  proctor findings split 3f9c --room 02_export`;

export function addFindingsCommand(program: Command): void {
  const findings = program
    .command("findings")
    .description("Show which of the rooms' findings are new, still there, gone and back.")
    .option(
      "--since <run>",
      "the run to compare with (default: the one before the last)",
      runNumber,
    )
    .option("--json", "print the result as JSON")
    .addHelpText("after", EXAMPLES)
    .configureHelp({ showGlobalOptions: true })
    .action(({ since }: { since?: number }) =>
      run((work, context) => work.listFindings(since, context)),
    );

  function run(
    use: (work: Work, context: CommandContext) => number | Promise<number>,
  ): Promise<void> {
    return runCommand({ ...findings.opts(), readsConfig: false }, async (context) =>
      use(await import("./room-findings.ts"), context),
    );
  }

  findings
    .command("merge")
    .description("Make findings one. The first keeps its id, and the others' become its aliases.")
    .argument("<id>", "the finding to keep, or the start of its id")
    .argument("<other...>", "those that are the same problem")
    .addHelpText("after", "\nExamples:\n  proctor findings merge 3f9c 81ab")
    .action((id: string, others: string[]) =>
      run((work, context) => work.mergeFindings(id, others, context)),
    );

  findings
    .command("split")
    .description("Make some of a finding's sightings a finding of their own, or undo a merge.")
    .argument("<id>", "the finding, or an alias to part from it")
    .option("--room <label>", "those in this room")
    .option("--run <number>", "those in this run", runNumber)
    .addHelpText(
      "after",
      "\nExamples:\n  proctor findings split 3f9c --room 02_export\n  proctor findings split 81ab",
    )
    .action((id: string, flags: { room?: string; run?: number }) =>
      run((work, context) => work.splitFinding(id, flags, context)),
    );
}
