import type { Command } from "commander";

const EXAMPLES = `
Examples:
  claude mcp add proctor -- proctor mcp
  codex mcp add proctor -- proctor mcp
  proctor mcp --root path/to/project

Its tools are score, questions, check, validate, repair and findings. None returns a criterion.`;

export function addMcpCommand(program: Command): void {
  program
    .command("mcp")
    .description("Serve Proctor's tools to a coding agent, over stdio.")
    .option("--root <folder>", "the project (default: the current folder)")
    .option("--json", "changes nothing, since the protocol is JSON")
    .addHelpText("after", EXAMPLES)
    .action(async ({ root = "." }: { root?: string }) =>
      (await import("./serve-mcp.ts")).serveMcp(root),
    );
}
