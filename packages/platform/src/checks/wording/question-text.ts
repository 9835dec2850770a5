import {
  codeBlock,
  codeSpan,
  faultQuestion,
  groupNote,
  plainId,
  prose,
  recheckCommand,
  sourceLines,
  type Mutant,
} from "@proctor/core";
import type { Annotation } from "@proctor/github";
import type { Question } from "../questions.ts";
import { clip } from "./clip.ts";

const MAX_NAME = 200;
const MAX_SENTENCE = 400;
const MAX_EDIT_LINES = 12;
const MAX_EDIT_LINE = 160;

/** A question in Markdown, with all that a coding agent needs to answer it. */
export function questionSection(
  { group, finding, source }: Question,
  { testFile, findingUrl }: { testFile: string | undefined; findingUrl: string },
): string {
  const { path, enclosing, lead } = group;
  const place = codeSpan(`${clip(path, MAX_NAME)}:${lead.location.start.line}`);
  const within = enclosing ? ` in ${codeSpan(clip(enclosing, MAX_NAME))}` : "";
  const facts = [
    `Finding [${codeSpan(plainId(finding.id))}](${findingUrl})`,
    testFile && `Nearest test file: ${codeSpan(clip(testFile, MAX_NAME))}`,
    `Recheck: ${codeSpan(failingRecheck(lead))}`,
  ];
  return [
    `#### ${faultQuestion(lead)}`,
    `${place}${within}: ${prose(clip(lead.description, MAX_SENTENCE))} ${groupNote(group)}`,
    codeBlock("diff", editOf(source, lead)),
    facts
      .filter(Boolean)
      .map((fact) => `- ${fact}`)
      .join("\n"),
  ].join("\n\n");
}

/** GitHub shows an annotation as plain text. */
export function questionAnnotation(
  { group, finding, source }: Question,
  { line, testFile, blocks }: { line: number; testFile: string | undefined; blocks: boolean },
): Annotation {
  const { path, lead } = group;
  const message = [
    `${clip(lead.description, MAX_SENTENCE)} ${groupNote(group)}`,
    editOf(source, lead),
    `Finding: ${plainId(finding.id)}`,
    testFile && `Nearest test file: ${clip(testFile, MAX_NAME)}`,
    `Recheck: ${failingRecheck(lead)}`,
  ];
  return {
    path,
    line,
    level: blocks ? "failure" : "warning",
    title: faultQuestion(lead),
    message: message.filter(Boolean).join("\n"),
  };
}

/** It exits with 1 while the fault is still missed. */
function failingRecheck({ id }: Mutant): string {
  return `${recheckCommand(id)} --min-score 100`;
}

/** The lines that a fault touches, whole, without it and with it. */
function editOf(source: string, { location: { start, end }, replacement }: Mutant): string {
  const lines = sourceLines(source);
  const [from, to] = [lines.offsetAt(start), lines.offsetAt(end)];
  const head = source.slice(lines.offsetAt({ line: start.line, column: 1 }), from);
  const [tail = ""] = source.slice(to, to + MAX_EDIT_LINE).split(/[\r\n]/, 1);
  // On a long line it is the start that gives way, so that the edit stays in view.
  const lead = head.length > MAX_EDIT_LINE / 2 ? `…${head.slice(-MAX_EDIT_LINE / 2)}` : head;
  const side = (sign: string, text: string): string[] => {
    const all = (lead + text + tail).split(/\r\n|\r|\n/);
    const shown = all
      .slice(0, MAX_EDIT_LINES)
      .map((line) => `${sign} ${clip(line, MAX_EDIT_LINE)}`);
    return all.length > shown.length ? [...shown, `${sign} …`] : shown;
  };
  return [...side("-", source.slice(from, to)), ...side("+", replacement)].join("\n");
}
