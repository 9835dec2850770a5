import { resolve } from "node:path";
import { Argument, type Command } from "commander";
import { EXIT } from "../exit-codes.ts";
import { runCommand } from "../run-command.ts";
import { plain } from "../terminal-text.ts";
import { EXAMPLES, type ExampleName } from "./examples.ts";

const HELP = `
${Object.entries(EXAMPLES)
  .map(([name, { about }]) => `  ${name.padEnd(12)}${about}`)
  .join("\n")}

Examples:
  proctor example
  proctor example shipping my-folder`;

export function addExampleCommand(program: Command): void {
  program
    .command("example")
    .description("Make a small project to keep and try Proctor on.")
    .addArgument(
      new Argument("[name]", "which one").choices(Object.keys(EXAMPLES)).default("parking"),
    )
    .argument("[folder]", "where to put it (default: its name)")
    .option("--json", "print the result as JSON")
    .addHelpText("after", HELP)
    .action((name: ExampleName, typed: string | undefined, flags: { json?: boolean }) =>
      runCommand({ ...flags, readsConfig: false }, async ({ root, print }) => {
        const folder = resolve(root, typed ?? name);
        await (await import("./copy-example.ts")).copyExample(name, folder);
        const { next } = EXAMPLES[name];
        print({ type: "finished", folder, next }, () =>
          plain([`Made ${folder}. In it, try:`, ...next].join("\n  ")),
        );
        return EXIT.ok;
      }),
    );
}
