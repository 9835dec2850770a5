import type { Command } from "commander";
import { runCommand } from "../run-command.ts";
import type { UploadFlags } from "./prepare-upload.ts";

const EXAMPLES = `
Examples:
  proctor score --report report.json && proctor upload report.json
  proctor upload reports/mutation/mutation.json --repository acme/shop --link

It needs \`proctor login\`, or PROCTOR_URL and PROCTOR_TOKEN. A report holds your source.`;

export function addUploadCommand(program: Command): void {
  program
    .command("upload")
    .description("Turn a report, Proctor's or Stryker's, into a hosted page with history.")
    .argument("<report>", "a file in the mutation-testing-report-schema")
    .option("--repository <name>", "its name or id in Proctor (default: as the git remote says)")
    .option("--branch <name>", "whose history it joins (default: the current branch)")
    .option("--module <name>", "a part with its own history (default: this folder, below the root)")
    .option("--link", "also make a link that opens it with no account, for 30 days")
    .option("--json", "print the result as JSON")
    .addHelpText("after", EXAMPLES)
    .action((file: string, flags: UploadFlags & { json?: boolean }) =>
      runCommand({ ...flags, readsConfig: false }, async (context) =>
        (await import("./run-upload.ts")).runUpload(file, flags, context),
      ),
    );
}
