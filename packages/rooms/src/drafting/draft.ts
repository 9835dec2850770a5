import { stringify } from "smol-toml";
import { readScenario } from "../scenarios/read-scenario.ts";

export interface Draft {
  title: string;
  prompt: string;
  musts: string[];
  mustNots: string[];
}

/** A draft as a file, in quality-loop's format, and the errors that `rooms check` would find in it. */
export function draftFile(
  draft: Draft,
  number: number,
): { name: string; text: string; errors: string[] } {
  const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
  const list = (items: readonly string[]): string =>
    items.map((item) => `- ${oneLine(item)}`).join("\n");
  const title = oneLine(draft.title);
  const words = title
    .toLowerCase()
    .normalize("NFKD")
    .match(/[a-z\d]+/g) ?? ["scenario"];
  const name = `${String(number).padStart(2, "0")}_${words.slice(0, 5).join("_").slice(0, 50)}.md`;
  const parts = [
    `+++\n${stringify({ title }).trim()}\n+++`,
    `## Prompt\n\n${oneLine(draft.prompt).replace(/^[#`~ ]+/, "")}`,
    `## Must\n\n${list(draft.musts)}`,
    ...(draft.mustNots.length > 0 ? [`## Must not\n\n${list(draft.mustNots)}`] : []),
  ];
  const text = `${parts.join("\n\n")}\n`;
  const errors = readScenario(name, text).remarks.filter(({ level }) => level === "error");
  return { name, text, errors: errors.map(({ message }) => message) };
}
