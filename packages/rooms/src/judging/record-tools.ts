import { z } from "zod";
import { Refusal, cut } from "../driver/protocol.ts";
import { searchTexts } from "../driver/search-texts.ts";
import { type Tool, tool } from "../tools/tool.ts";
import { fullStepText } from "./judge-brief.ts";
import { type Facts, versionsOf } from "./verify-evidence.ts";

/** The operator reads the room's files from what was collected, so it cannot touch the room itself. */
export function collectedFileTools({ before, after }: Pick<Facts, "before" | "after">): Tool[] {
  return [
    tool(
      "list_files",
      "Lists the files as the room left them. Those under ~/ are the apps'.",
      z.object({}),
      () => ({
        output: cut([...after.values()].map(({ path, about }) => `${path} (${about})`).join("\n")),
      }),
    ),
    tool(
      "read_file",
      "Reads a file as the room left it, or as the room found it.",
      z.object({
        path: z.string(),
        when: z.enum(["after", "before"]).default("after"),
        from: z.int().min(1).default(1).describe("The line to start at"),
      }),
      ({ path, when, from }) => {
        const files = when === "after" ? after : before;
        const [file] = versionsOf(path, { before: files, after: files });
        if (!file) throw new Refusal("There is no such file.");
        return {
          output: cut(
            file.text
              ?.split("\n")
              .slice(from - 1)
              .join("\n") ?? `It is ${file.about}.`,
          ),
        };
      },
    ),
    tool(
      "search_files",
      "Finds the lines that hold some text, whatever its case.",
      z.object({ text: z.string().min(1) }),
      ({ text }) => ({ output: searchTexts(after.values(), text) }),
    ),
  ];
}

export const SHOW_STEP = "show_step";

export function showStepTool({ steps }: Facts, images: ReadonlyMap<string, Buffer>): Tool {
  return tool(
    SHOW_STEP,
    "Gives a step in full, with its screenshot if it has one.",
    z.object({ step: z.int() }),
    ({ step }) => {
      const taken = steps[step - 1];
      if (!taken) throw new Refusal("There is no such step.");
      const image = images.get(taken.screen?.image ?? "");
      return {
        output: cut(fullStepText(taken), 50_000),
        ...(image && { image, showsImage: true }),
      };
    },
  );
}
