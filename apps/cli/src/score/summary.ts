import {
  CAVEAT,
  type FaultGroup,
  type ScoreReport,
  count,
  editPreview,
  formatScore,
  groupMissedFaults,
  groupNote,
  projectScores,
  projectStanding,
  runNotes,
  scoreSentence,
  tallyReport,
} from "@proctor/core";
import { type Paint, duration, plain } from "../terminal-text.ts";

const MAX_GROUPS = 10;

/** The first groups of missed faults, and then the score, so that it is nearest the prompt. */
export function summarize(report: ScoreReport, paint: Paint): string {
  const { score } = tallyReport(report);
  const groups = groupMissedFaults(report);
  const shown = groups
    .slice(0, MAX_GROUPS)
    .map((group) => describeGroup(group, report.files[group.path]?.source ?? "", paint));
  const title = score === null ? "No score" : `Score ${formatScore(score)}`;
  const ending = [
    `${paint("bold", title)}, in ${duration(report.proctor.seconds)}. ${scoreSentence(report)}`,
    ...runNotes(report).map(plain),
    groups.length > 0 ? "After adding a test, recheck a fault with: proctor score --only ID" : "",
    score === null ? "" : paint("dim", CAVEAT),
  ];
  return [
    ...shown,
    theRest(groups.slice(MAX_GROUPS)),
    projectLines(report),
    ending.filter(Boolean).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function describeGroup(group: FaultGroup, source: string, paint: Paint): string {
  const { path, enclosing, lead } = group;
  const { before, after } = editPreview(source)(lead);
  const place = paint("bold", plain(`${path}:${lead.location.start.line}`));
  return [
    `${place}${enclosing ? ` in ${plain(enclosing)}` : ""}  ${paint("dim", `[${lead.id}]`)}`,
    `  ${plain(lead.description)} ${groupNote(group)}`,
    paint("dim", `  - ${plain(before)}`),
    `  + ${plain(after)}`,
  ].join("\n");
}

function projectLines(report: ScoreReport): string {
  const projects = projectScores(report);
  const width = Math.max(...projects.map(({ name }) => name.length));
  const lines = projects.flatMap((project) => [
    `${project.name.padEnd(width)}  ${projectStanding(project)}`,
    ...(project.failure?.details ?? []).map((line) => `  ${line}`),
  ]);
  return projects.length > 1 ? plain(lines.join("\n")) : "";
}

function theRest(groups: readonly FaultGroup[]): string {
  if (groups.length === 0) return "";
  const faults = groups.reduce((sum, { mutants }) => sum + mutants.length, 0);
  const files = new Set(groups.map(({ path }) => path)).size;
  return `Not shown: ${count(faults, "missed fault")} in ${count(files, "file")}. To see them all, add: --html report.html`;
}
