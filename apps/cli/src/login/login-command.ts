import type { Command } from "commander";
import { runCommand } from "../run-command.ts";

const EXAMPLES = `
Examples:
  proctor login --url https://proctor.example.com
  proctor login --url https://proctor.example.com < token.txt
  proctor login --status

CI needs no login: set PROCTOR_URL and PROCTOR_TOKEN.`;

export function addLoginCommands(program: Command): void {
  program
    .command("login")
    .description("Store a token for a hosted Proctor, so that you can upload to it.")
    .option("--url <url>", "its address (default: PROCTOR_URL, or the last one)")
    .option("--status", "only say which token is in use, and whether it works")
    .option("--json", "print the result as JSON")
    .addHelpText("after", EXAMPLES)
    .action((flags: { url?: string; status?: boolean; json?: boolean }) =>
      runCommand({ ...flags, readsConfig: false }, async (context) => {
        const { logIn, showStatus } = await import("./run-login.ts");
        return flags.status ? showStatus(context) : logIn(flags.url, context);
      }),
    );

  program
    .command("logout")
    .description("Revoke the stored token, and delete it from this machine.")
    .option("--json", "print the result as JSON")
    .addHelpText("after", "\nExamples:\n  proctor logout")
    .action((flags: { json?: boolean }) =>
      runCommand({ ...flags, readsConfig: false }, async (context) =>
        (await import("./run-login.ts")).logOut(context),
      ),
    );
}
