import type { RoomScreen } from "@proctor/core";
import type { ToolCall } from "@proctor/models";
import { Refusal } from "../driver/protocol.ts";
import { SandboxLost } from "../sandboxes/open-driver.ts";
import type { Done, Tool } from "./tool.ts";

const MOST_HIGHLIGHTS_TOLD = 30;

/** A mistake of the model's, or a sandbox that it brought down, is a result like any other. */
export async function useTool(
  tools: readonly Tool[],
  { name, input }: Omit<ToolCall, "id">,
): Promise<Done> {
  const chosen = tools.find((each) => each.name === name);
  try {
    if (chosen) return await chosen.run(input);
    throw new Refusal(
      `There is no such tool. There are ${tools.map((each) => each.name).join(", ")}.`,
    );
  } catch (error) {
    if (error instanceof Refusal || error instanceof SandboxLost)
      return { output: error.message, isError: true, isDown: error instanceof SandboxLost };
    throw error;
  }
}

/** A step's result as a model reads it. */
export function resultText({ output, screen }: Pick<Done, "output" | "screen">): string {
  return [output, screen && screenText(screen)].filter(Boolean).join("\n") || "It gave nothing.";
}

function screenText({ text, path, highlights = [] }: RoomScreen): string {
  const rows = text.split("\n");
  const marked = highlights.map(({ row, from, to, styles }) => ({
    isChoice: styles.some((style) => style === "inverse" || style.startsWith("on ")),
    text: `row ${row + 1}, ${styles.join(" ")}: ${rows[row]?.slice(from, to).trim()}`,
  }));
  const told = marked
    .sort((a, b) => Number(b.isChoice) - Number(a.isChoice))
    .slice(0, MOST_HIGHLIGHTS_TOLD);
  return [
    path === undefined ? "<screen>" : `<screen path=${JSON.stringify(path)}>`,
    text,
    "</screen>",
    ...told.map((each) => `Highlighted in ${each.text}`),
  ].join("\n");
}
