import { z } from "zod";
import type { Room } from "../building/open-room.ts";
import { appTools } from "./app-tools.ts";
import { readingTools, shellTool, writingTool } from "./file-tools.ts";
import { mcpTools } from "./mcp-tools.ts";
import { type Tool, tool } from "./tool.ts";

export const NOTE_GUESS = "note_guess";

/** All that a room's agent can do, and what its MCP servers say of themselves. */
export async function newcomerTools(
  { config, agent, apps }: Room,
  { secondsLeft, onGuess }: { secondsLeft: () => number; onGuess: (text: string) => void },
): Promise<{ tools: Tool[]; instructions: string[] }> {
  const servers = await mcpTools(apps);
  const noteGuess = tool(
    NOTE_GUESS,
    "Notes something that the bundle left you to guess. Call it each time.",
    z.object({ question: z.string().min(1), guess: z.string().min(1) }),
    ({ question, guess }) => {
      onGuess(`${question} Guessed: ${guess}`);
      return { output: "Noted." };
    },
  );
  const tools = [
    ...readingTools(agent),
    writingTool(agent),
    ...(config.shell ? [shellTool(agent, secondsLeft)] : []),
    noteGuess,
    ...appTools(apps, secondsLeft),
    ...servers.tools,
  ];
  return { ...servers, tools };
}
