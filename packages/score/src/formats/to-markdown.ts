import {
  CAVEAT,
  type FaultGroup,
  type ScoreReport,
  codeBlock,
  codeSpan,
  count,
  editPreview,
  formatScore,
  groupMissedFaults,
  groupNote,
  prose,
  runNotes,
  scoreSentence,
  tallyReport,
} from "@proctor/core";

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
  return [
    `### ${place}${enclosing ? ` in ${codeSpan(enclosing)}` : ""}`,
    `${prose(lead.description)} ${groupNote(group)} Its id is ${codeSpan(lead.id)}.`,
    codeBlock("diff", `- ${before}\n+ ${after}`),
  ].join("\n\n");
}
