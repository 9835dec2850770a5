import type { Brief } from "@proctor/core";
import { fenced } from "@proctor/models/edits";

const MOST_EXAMPLE_CALLS = 10;

export function section(title: string, body: string | readonly string[]): string[] {
  const text = typeof body === "string" ? body : body.map((item) => `- ${item}`).join("\n");
  return text.trim() === "" ? [] : [`## ${title}\n${text}`];
}

/** What both agents are told of a task. */
export function briefSections(brief: Brief): string[] {
  const code = (lines: readonly string[]): string =>
    lines.length > 0 ? fenced(lines.join("\n"), brief.language) : "";
  return [
    ...section("Module", `${brief.path}\n${brief.description}`),
    ...section("Requirements", brief.requirements),
    ...section("Interface", code(brief.signatures)),
    ...section("Typical calls", code(brief.exampleCalls?.slice(0, MOST_EXAMPLE_CALLS) ?? [])),
    ...section("Files that it reads", brief.inputs),
    ...section("Files that it writes", brief.outputs),
  ];
}
