import { z } from "zod";
import type { Room, RoomApp } from "../building/open-room.ts";
import { useBrowser, useTerminal } from "./app-tools.ts";
import { COMMAND_SECONDS, ranAs } from "./file-tools.ts";
import { type Tool, oneOf, tool } from "./tool.ts";

export const OPEN_SCREEN = "open_screen";
export const RUN_EVIDENCE = "run_evidence";

/** All that the operator can do before a room starts. */
export function sceneTools({ config, apps }: Room): Tool[] {
  if (config.screens.size === 0) return [];
  const { schema, list } = oneOf([...config.screens].map(([name, it]) => ({ ...it, name })));
  return [
    tool(
      OPEN_SCREEN,
      `Puts up one of these screens.${list}`,
      z.object({ screen: schema }),
      ({ screen }) => {
        const app = apps.find(({ name }) => name === screen.app) as RoomApp;
        return app.kind === "web"
          ? useBrowser(app, { action: "open", path: screen.path })
          : useTerminal(app, "start", screen.keys);
      },
    ),
  ];
}

export function evidenceTools({ config, evidence, env }: Room): Tool[] {
  if (config.evidence.size === 0) return [];
  const { schema, list } = oneOf([...config.evidence].map(([name, it]) => ({ ...it, name })));
  return [
    tool(
      RUN_EVIDENCE,
      `Runs one of these commands on the files as the room left them. It cannot change them.${list}`,
      z.object({ command: schema, args: z.array(z.string()).max(20).default([]) }),
      async ({ command, args }) =>
        ranAs(
          await evidence.ask("exec", { command: command.run, args, env, seconds: COMMAND_SECONDS }),
        ),
    ),
  ];
}
