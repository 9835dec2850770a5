import { createHash } from "node:crypto";
import type { AppKind } from "@proctor/core";
import { z } from "zod";
import type { RoomApp } from "../building/open-room.ts";
import { type Requests, browserAction } from "../driver/protocol.ts";
import { COMMAND_SECONDS, ranAs } from "./file-tools.ts";
import { AppLost, type Done, type Tool, oneOf, tool } from "./tool.ts";

const NOT_FOUND = 127;

/** A tool for each kind of app that people use themselves. */
export function appTools(apps: readonly RoomApp[], secondsLeft: () => number): Tool[] {
  const makers: [AppKind, (apps: RoomApp[]) => Tool][] = [
    ["cli", (some) => cliTool(some, secondsLeft)],
    ["terminal", (some) => terminalTool(some, secondsLeft)],
    ["web", browserTool],
  ];
  return makers.flatMap(([kind, make]) => {
    const some = apps.filter((app) => app.kind === kind);
    return some.length > 0 ? make(some) : [];
  });
}

function cliTool(apps: RoomApp[], secondsLeft: () => number): Tool {
  const { schema, list } = oneOf(apps);
  return tool(
    "cli",
    `Runs one of these programs in this folder. No shell reads its arguments.${list}`,
    z.object({
      app: schema,
      args: z.array(z.string()).default([]),
      stdin: z.string().optional(),
      save: z.string().min(1).optional().describe("A file for its output, as > gives in a shell"),
    }),
    async ({ app: { name, driver, command, env }, ...rest }) => {
      const seconds = Math.min(COMMAND_SECONDS, secondsLeft());
      const ran = await driver.ask("exec", { command, env, seconds, ...rest });
      if (ran.exitCode === NOT_FOUND && /^sh: .*not found$/m.test(ran.output))
        throw new AppLost(`${name} does not start. ${ran.output}`);
      return { ...ranAs(ran), app: name };
    },
  );
}

function terminalTool(apps: RoomApp[], secondsLeft: () => number): Tool {
  const { schema, list } = oneOf(apps);
  return tool(
    "terminal",
    `Uses one of these apps in a terminal, and gives the screen once it has settled.${list}`,
    z
      .object({
        app: schema,
        action: z.enum(["start", "keys", "look", "stop"]),
        keys: z
          .array(z.string().min(1))
          .max(200)
          .default([])
          .describe(
            "Each is a key such as q, Enter, Down, F5 or Ctrl-S, or text:WORDS, or pause:MILLISECONDS",
          ),
        intent: z.string().default("").describe("What you expect the keys to do"),
      })
      .refine(
        ({ action, keys, intent }) => action !== "keys" || (keys.length > 0 && intent !== ""),
        {
          error: "The action keys needs keys, and your intent.",
        },
      ),
    ({ app, action, keys }) =>
      useTerminal(app, action, keys, Math.min(COMMAND_SECONDS, secondsLeft())),
  );
}

export async function useTerminal(
  { name, driver, command, env, rows, columns }: RoomApp,
  action: Requests["terminal"]["action"],
  keys: string[],
  seconds = COMMAND_SECONDS,
): Promise<Done> {
  const request = { command, env, rows, columns, action, keys, seconds };
  const { output, isLost, isDown, ...screen } = await driver.ask("terminal", request);
  if (isLost) throw new AppLost(`${name} does not start. ${screen.text}`);
  return { output, isDown, app: name, screen: { app: name, ...screen } };
}

function browserTool(apps: RoomApp[]): Tool {
  const { schema, list } = oneOf(apps);
  return tool(
    "browser",
    `Uses one of these apps in a browser, and gives the page as roles and names. The action look adds a screenshot.${list}`,
    browserAction.extend({ app: schema }),
    ({ app, ...action }) => useBrowser(app, action),
  );
}

export async function useBrowser(
  { name, driver, command, env, port }: RoomApp,
  action: z.infer<typeof browserAction>,
): Promise<Done> {
  const { output, isError, page, isLost, isDown } = await driver.ask("browser", {
    command,
    env,
    port,
    ...action,
  });
  if (isLost || !page) throw new AppLost(`${name} does not start. ${output}`);
  const image = Buffer.from(page.image, "base64");
  const screen = { ...page, app: name, image: createHash("sha256").update(image).digest("hex") };
  return {
    output,
    isError,
    isDown,
    app: name,
    screen,
    image,
    showsImage: action.action === "look",
  };
}
