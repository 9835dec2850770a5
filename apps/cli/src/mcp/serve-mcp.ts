import { resolve } from "node:path";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import manifest from "../../package.json" with { type: "json" };
import { runOwnCli } from "../run-own-cli.ts";
import { MCP_TOOLS } from "./mcp-tools.ts";

/** Clients give up on a call that is silent for a minute or so. */
const HEARTBEAT_MS = 5000;

const INSTRUCTIONS =
  "Proctor says whether tests would notice a bug. Before you call work done, use score on what you changed, add tests for the faults that are missed, and use check. Never read .proctor/ or proctor-tasks/: they hold the user's answers.";

/** Each call is a run of the CLI in a process of its own, so nothing but the protocol reaches stdout. */
export function serveMcp(root: string): void {
  serveStdio(() => {
    const server = new McpServer(
      { name: "proctor", version: manifest.version },
      { instructions: INSTRUCTIONS },
    );
    for (const { name, description, input, isReadOnly, words, answer } of MCP_TOOLS) {
      const settings = {
        description,
        inputSchema: input,
        annotations: { readOnlyHint: isReadOnly, destructiveHint: false },
      };
      server.registerTool(name, settings, async (given, { mcpReq }) => {
        const progressToken = mcpReq._meta?.progressToken;
        let progress = 0;
        const heartbeat = setInterval(() => {
          if (progressToken === undefined) return;
          const params = { progressToken, progress: ++progress };
          mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
        }, HEARTBEAT_MS);
        const ran = await runOwnCli([name, ...words(given)], {
          cwd: resolve(root),
          signal: mcpReq.signal,
        }).finally(() => clearInterval(heartbeat));
        // 1 is a verdict, such as a check that fails, and no error.
        return { content: [{ type: "text", text: answer(ran) }], isError: ran.exitCode > 1 };
      });
    }
    return server;
  });
}
