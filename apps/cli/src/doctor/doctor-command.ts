import type { Command } from "commander";
import { EXIT } from "../exit-codes.ts";
import { runCommand } from "../run-command.ts";
import { painterFor, plain } from "../terminal-text.ts";

const EXAMPLES = `
Examples:
  proctor doctor

It runs none of your tests. It exits with 1 when something would keep a score from being made.`;

const COLOURS = { ok: "green", note: "yellow", problem: "red" } as const;

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("Name what is missing or outdated, on this machine and in this project.")
    .option("--json", "print the result as JSON")
    .addHelpText("after", EXAMPLES)
    .action((flags: { json?: boolean }) =>
      runCommand({ ...flags, readsConfig: false }, async ({ root, print }) => {
        const results = await (await import("./examine.ts")).examine(root);
        const isHealthy = results.every(({ state }) => state !== "problem");
        const paint = painterFor(process.stdout);
        print({ type: "finished", isHealthy, results }, () =>
          results
            .map(
              ({ state, text, advice }) =>
                `${paint(COLOURS[state], state.padEnd(8))}${plain([text, advice].filter(Boolean).join("\n")).replaceAll("\n", `\n${" ".repeat(8)}`)}`,
            )
            .join("\n"),
        );
        return isHealthy ? EXIT.ok : EXIT.belowMinimum;
      }),
    );
}
