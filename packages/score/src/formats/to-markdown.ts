import {
  type FaultGroup,
  type ScoreReport,
  formatScore,
  groupMissedFaults,
  tallyReport,
} from "@proctor/core";
import { editPreview, groupNote } from "./fault-text.ts";
import { CAVEAT, count, runNotes, scoreSentence } from "./run-text.ts";

const MAX_GROUPS = 50;
/** With the heading and notes, this stays within the 65,536 characters of a GitHub comment. */
const MAX_GROUPS_LENGTH = 50_000;

/** The project's own text appears only as code, where it cannot link, mention or format. */
export function toMarkdown(report: ScoreReport): string {
  const { score } = tallyReport(report);
  const groups = groupMissedFaults(report);
  let length = 0;
  const shown = groups
    .slice(0, MAX_GROUPS)
    .map((group) => groupSection(group, report.files[group.path]?.source ?? ""))
    .filter((section) => (length += section.length) <= MAX_GROUPS_LENGTH);
  const rest = groups.slice(shown.length).reduce((sum, { mutants }) => sum + mutants.length, 0);
  const notes = runNotes(report);
  const sections = [
    `## Proctor: ${score === null ? "no score" : formatScore(score)}`,
    scoreSentence(report),
    ...shown,
    rest > 0 ? `The HTML and JSON reports list the other ${count(rest, "missed fault")}.` : "",
    notes.length > 0 ? codeBlock("text", notes.join("\n")) : "",
    CAVEAT,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function groupSection(group: FaultGroup, source: string): string {
  const { path, enclosing, lead } = group;
  const { before, after } = editPreview(source)(lead);
  const place = codeSpan(`${path}:${lead.location.start.line}`);
  const description = lead.description
    .split("`")
    .map((part, index) =>
      index % 2 === 1 ? codeSpan(part) : part.replace(/[\\*_[\]<>&~$]/g, "\\$&"),
    )
    .join("");
  return [
    `### ${place}${enclosing ? ` in ${codeSpan(enclosing)}` : ""}`,
    `${description} ${groupNote(group)} Its id is ${codeSpan(lead.id)}.`,
    codeBlock("diff", `- ${before}\n+ ${after}`),
  ].join("\n\n");
}

function codeSpan(text: string): string {
  const line = text.replace(/\s+/g, " ");
  const fence = fenceFor(line, 1);
  return line === "" || line.includes("`") ? `${fence} ${line} ${fence}` : fence + line + fence;
}

function codeBlock(language: string, text: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

function fenceFor(text: string, shortest: number): string {
  return "`".repeat(Math.max(shortest, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));
}
