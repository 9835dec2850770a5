import type { Command } from "commander";
import { dollars, wholeNumber } from "../flag-values.ts";
import { runCommand } from "../run-command.ts";
import type { InitFlags } from "./init-rooms.ts";
import type { RunFlags } from "./run-rooms.ts";

type Json = { json?: boolean };

const runNumber = wholeNumber(1e9);
const examples = (...lines: string[]): string => `\nExamples:\n${lines.join("\n")}`;

export function addRoomsCommand(program: Command): void {
  const rooms = program
    .command("rooms")
    .description("Find out what a newcomer can do with only what your product ships.")
    .addHelpText(
      "after",
      examples("  proctor rooms init", "  proctor rooms run", "  proctor findings"),
    );

  rooms
    .command("init")
    .description("Draft first scenarios from the README, and install the conductor's Skill.")
    .option("--no-model", "draft from the README's headings, even if a model is set up")
    .option("--force", "replace a Skill that has been edited")
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      examples("  proctor rooms init", "", "With a model set up, it sends that model the README."),
    )
    .action((flags: InitFlags) =>
      runCommand(flags, async (context) =>
        (await import("./init-rooms.ts")).initRooms(flags, context),
      ),
    );

  rooms
    .command("check")
    .description("Validate scenarios, and refuse a prompt that gives away a Must.")
    .argument("[file...]", "scenario files (default: all)")
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      examples(
        "  proctor rooms check",
        "  proctor rooms check qa/scenarios/01_export.md",
        "",
        "It runs nothing. It exits with 1 on an error.",
      ),
    )
    .action((files: string[], flags: Json) =>
      runCommand(flags, async (context) =>
        (await import("./check-rooms.ts")).checkRooms(files, context),
      ),
    );

  rooms
    .command("run")
    .description("Run scenarios in sandboxes, and report the problems that the newcomer met.")
    .argument("[scenario...]", "by number or name (default: all)")
    .option("--variant <name>", "only this variant")
    .option("--parallel <n>", "rooms at once (default: 2)", wholeNumber(16))
    .option("--background", "return at once")
    .option("--max-tokens <n>", "the most tokens for the whole run", wholeNumber(1e9))
    .option(
      "--max-dollars <amount>",
      "the most US dollars for the whole run (default: 10)",
      dollars,
    )
    .option("--json", "print each step, and then the result, as JSON lines")
    .addHelpText(
      "after",
      examples(
        "  proctor rooms run",
        "  proctor rooms run 1 export_month --max-dollars 3",
        "  proctor rooms run --background",
        "",
        "Findings do not fail it. It exits with 0 when every room was judged, and with 4 when one was not.",
      ),
    )
    .action((picks: string[], flags: RunFlags) =>
      runCommand(flags, async (context) =>
        (await import("./run-rooms.ts")).runChosenRooms(picks, flags, context),
      ),
    );

  const ofARun = [
    ["watch", "Follow a run step by step until it ends.", "watchRun"],
    ["status", "Show each room's phase and cost.", "showStatus"],
    ["cancel", "Stop a run. The rooms that had ended keep their findings.", "cancelRun"],
  ] as const;
  for (const [name, description, work] of ofARun) {
    rooms
      .command(name)
      .description(description)
      .argument("[run]", "its number (default: the latest)", runNumber)
      .option("--json", "print JSON")
      .addHelpText("after", examples(`  proctor rooms ${name}`, `  proctor rooms ${name} 3`))
      .action((number: number | undefined, flags: Json) =>
        runCommand({ ...flags, readsConfig: false }, async (context) =>
          (await import("./watch-rooms.ts"))[work](number, context),
        ),
      );
  }

  rooms
    .command("replay")
    .description("Repeat a room's recorded steps on the product as it is now, with no model.")
    .argument("[scenario...]", "by number or name (default: all of the run's)")
    .option(
      "--run <number>",
      "the run to take them from (default: the latest that has them)",
      runNumber,
    )
    .option("--json", "print a line of JSON for each room")
    .addHelpText(
      "after",
      examples("  proctor rooms replay", "  proctor rooms replay export_month --run 3"),
    )
    .action((picks: string[], flags: Json & { run?: number }) =>
      runCommand(flags, async (context) =>
        (await import("./replay-rooms.ts")).replayRooms(picks, flags.run, context),
      ),
    );
}
