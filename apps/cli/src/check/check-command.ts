import { type GateName, gateName } from "@proctor/core";
import { type Command, InvalidArgumentError, Option } from "commander";
import { runCommand } from "../run-command.ts";

const EXAMPLES = `
Examples:
  proctor check                       your uncommitted changes
  proctor check --base main --yes     this branch, running its tests unasked
  proctor check --gates scope,policy  only the gates that run nothing

It exits with 1 when the change fails, or when a gate could not finish.`;

export interface CheckFlags {
  base?: string;
  staged?: boolean;
  gates: GateName[];
  analysis?: string;
  yes?: boolean;
  json?: boolean;
}

export function addCheckCommand(program: Command): void {
  program
    .command("check")
    .description("Refuse a change that gets its tests to green by weakening them.")
    .option("--base <ref>", "judge this branch since it left ref (default: uncommitted changes)")
    .addOption(new Option("--staged", "judge only what git is about to commit").conflicts("base"))
    .option("--gates <list>", "the gates to run, with commas between", gateList, gateName.options)
    .option("--analysis <file>", "an analysis of the base (default: its latest, or else run it)")
    .option("-y, --yes", "run the project's commands without asking")
    .option("--json", "print the report as one JSON object")
    .addHelpText("after", EXAMPLES)
    .action((flags: CheckFlags) =>
      runCommand({ readsConfig: false }, async (context) => {
        const { runCheck } = await import("./run-check.ts");
        return runCheck(flags, context);
      }),
    );
}

export function gateList(text: string): GateName[] {
  const gates = gateName
    .array()
    .min(1)
    .safeParse(
      text
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean),
    );
  if (gates.success) return gates.data;
  throw new InvalidArgumentError(`The gates are ${gateName.options.join(", ")}.`);
}
