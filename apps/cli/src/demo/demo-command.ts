import type { Command } from "commander";
import { runCommand } from "../run-command.ts";

const EXAMPLES = `
Examples:
  proctor demo

It needs git and Python, and installs pytest in its own folder if Python has none.
For a project to keep: proctor example`;

export function addDemoCommand(program: Command): void {
  program
    .command("demo")
    .description("See the whole loop, with no key, in a folder that is then thrown away.")
    .option("--json", "print each step as a line of JSON")
    .addHelpText("after", EXAMPLES)
    .action((flags: { json?: boolean }) =>
      runCommand({ ...flags, readsConfig: false }, async (context) =>
        (await import("./run-demo.ts")).runDemo(context),
      ),
    );
}
