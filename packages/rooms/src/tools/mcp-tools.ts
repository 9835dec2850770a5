import { z } from "zod";
import type { RoomApp } from "../building/open-room.ts";
import { Refusal } from "../driver/protocol.ts";
import { AppLost, type Tool, tool } from "./tool.ts";

const LONGEST_NAME = 64;

/** Starts each MCP server, and offers its tools as an agent's client would: with their own words. */
export async function mcpTools(
  apps: readonly RoomApp[],
): Promise<{ tools: Tool[]; instructions: string[] }> {
  const tools: Tool[] = [];
  const instructions: string[] = [];
  function nameFor(app: string, own: string): string {
    const name = `${app}__${own}`.replace(/[^\w-]|^(?=\d)/g, "_").slice(0, LONGEST_NAME);
    const isTaken = tools.some((each) => each.name === name);
    return isTaken ? `${name.slice(0, LONGEST_NAME - 6)}_${tools.length}` : name;
  }
  for (const { name: app, kind, driver, command, env, help } of apps) {
    if (kind !== "mcp") continue;
    const server = await driver.ask("mcpStart", { command, env }).catch((error: unknown) => {
      throw error instanceof Refusal
        ? new AppLost(`${app} does not start. ${error.message}`)
        : error;
    });
    const said = [help, server.instructions].filter(Boolean).join("\n");
    if (said) instructions.push(`Of the ${app} tools:\n${said}`);
    for (const { name, description, schema } of server.tools) {
      tools.push({
        name: nameFor(app, name),
        description,
        schema,
        run: async (input) => ({
          ...(await driver.ask("mcpCall", { name, input: Object(input) })),
          app,
        }),
      });
    }
    if (!server.hasResources) continue;
    tools.push(
      tool(
        nameFor(app, "read_resource"),
        `Reads one of the resources of ${app}. With no URI, lists them.`,
        z.object({ uri: z.string().optional() }),
        async (input) => ({ ...(await driver.ask("mcpRead", input)), app }),
      ),
    );
  }
  return { tools, instructions };
}
