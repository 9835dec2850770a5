import { z } from "zod";
import type { Answer } from "../driver/protocol.ts";
import type { Driver } from "../sandboxes/open-driver.ts";
import { type Done, type Tool, tool } from "./tool.ts";

const path = z.string().min(1);

export function readingTools(driver: Driver): Tool[] {
  return [
    tool(
      "list_files",
      "Lists the files in a folder and below it.",
      z.object({ path: path.default(".") }),
      (input) => driver.ask("list", input),
    ),
    tool(
      "read_file",
      "Reads a text file.",
      z.object({ path, from: z.int().min(1).default(1).describe("The line to start at") }),
      (input) => driver.ask("read", input),
    ),
    tool(
      "search_files",
      "Finds the lines that hold some text, whatever its case.",
      z.object({ text: z.string().min(1), path: path.default(".") }),
      (input) => driver.ask("search", input),
    ),
  ];
}

export function writingTool(driver: Driver): Tool {
  return tool(
    "write_file",
    "Writes a whole text file.",
    z.object({ path, text: z.string() }),
    (input) => driver.ask("write", input),
  );
}

export const COMMAND_SECONDS = 120;

/** A command is given no more than `secondsLeft`. */
export function shellTool(driver: Driver, secondsLeft: () => number): Tool {
  return tool(
    "run_command",
    `Runs a shell command in this folder, with no network, for up to ${COMMAND_SECONDS} seconds.`,
    z.object({ command: z.string().min(1) }),
    async ({ command }) =>
      ranAs(
        await driver.ask("exec", {
          command,
          env: {},
          seconds: Math.min(COMMAND_SECONDS, secondsLeft()),
        }),
      ),
  );
}

export function ranAs({ output, exitCode, isTimedOut }: Answer<"exec">): Done {
  const ending = isTimedOut ? "[It took too long, and was stopped.]" : `[Exit code ${exitCode}]`;
  return { output: `${output.trimEnd()}\n${ending}`.replace(/^\n/, ""), isError: exitCode !== 0 };
}
