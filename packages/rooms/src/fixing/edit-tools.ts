import { posix } from "node:path";
import type { FileEdit } from "@proctor/core";
import { Refused, changesTo, plainText, replaceLines } from "@proctor/models/edits";
import { z } from "zod";
import { Refusal } from "../driver/protocol.ts";
import type { Driver } from "../sandboxes/open-driver.ts";
import { type Tool, tool } from "../tools/tool.ts";

const MOST_FILES = 20;

/** Why a file may not be changed, or undefined if it may. `before` is null for a new one. */
export type EditRule = (file: Pick<FileEdit, "path" | "before">) => string | undefined;

/** Edits are held here. The repository itself is only read. */
export function editTools(driver: Driver, rule: EditRule): { tools: Tool[]; edits(): FileEdit[] } {
  const saved = new Map<string, string>();
  const edited = new Map<string, string>();

  async function edit(typed: string, change: (text: string | undefined) => string) {
    const path = posix.normalize(typed.trim());
    if (!edited.has(path)) {
      if (edited.size >= MOST_FILES) throw new Refusal(`A fix may change ${MOST_FILES} files.`);
      const { text: before } = await driver.ask("readExactly", { path });
      const objection = rule({ path, before });
      if (objection) throw new Refusal(objection);
      if (before !== null) saved.set(path, before);
    }
    const before = saved.get(path);
    try {
      edited.set(path, change(edited.get(path) ?? (before && plainText(before))));
    } catch (error) {
      throw error instanceof Refused ? new Refusal(error.message) : error;
    }
    return { output: `Changed ${path}. The reading tools still show it as it was.` };
  }
  const tools = [
    tool(
      "edit_file",
      "Replaces some lines of a file.",
      z.object({
        path: z.string(),
        search: z.string().regex(/\S/).describe("The lines as they are"),
        replace: z.string(),
      }),
      ({ path, search, replace }) =>
        edit(path, (text) => {
          if (text === undefined) throw new Refusal("There is no such file.");
          return replaceLines(text, search, replace);
        }),
    ),
    tool(
      "add_file",
      "Adds a new file.",
      z.object({ path: z.string(), text: z.string() }),
      ({ path, text }) =>
        edit(path, (old) => {
          if (old !== undefined) throw new Refusal("It exists. Use edit_file.");
          return text;
        }),
    ),
  ];
  return { tools, edits: () => changesTo(saved, edited) };
}
