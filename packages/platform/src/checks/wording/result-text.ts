import {
  CAVEAT,
  codeBlock,
  count,
  plainId,
  runNotes,
  scoreSentence,
  type FaultGroup,
} from "@proctor/core";
import type { RunFinding } from "../../findings/finding.ts";
import { isNews, mayBeNews, type Question } from "../questions.ts";
import type { Standing } from "../read-standing.ts";
import { clip } from "./clip.ts";
import { projectsText } from "./projects-text.ts";
import { questionSection } from "./question-text.ts";

const MOST_SHOWN = 5;
/** GitHub takes 65,535 bytes. The rest of the text needs fewer than the difference. */
const MAX_SECTIONS_BYTES = 36_000;
const MAX_NOTES = 4_000;

/** What a run that succeeded has to say, in Markdown. */
export function resultText(
  standing: Standing,
  { report, findings }: NonNullable<Standing["result"]>,
  questions: Question[],
  nearestTest: (group: FaultGroup) => string | undefined,
): string {
  const { run, url, change } = standing;
  let bytes = 0;
  const sections = questions
    .slice(0, MOST_SHOWN)
    .map((question) => {
      const id = plainId(question.finding.id);
      const findingUrl = new URL(`/repositories/${run.repositoryId}/findings/${id}`, url).href;
      return questionSection(question, { testFile: nearestTest(question.group), findingUrl });
    })
    .filter((section) => (bytes += Buffer.byteLength(section)) <= MAX_SECTIONS_BYTES);
  const rest = questions.length - sections.length;
  const notes = runNotes(report).join("\n");
  const blocks = change?.blocks && questions.length > 0;

  return [
    [scoreSentence(report), ...asides(findings)].join(" "),
    blocks && "This check fails until each new one is caught by a test, or dismissed in Proctor.",
    projectsText(standing, report),
    ...sections,
    `[See ${rest > 0 ? count(rest, "more question") : "the run"} in Proctor](${url})`,
    notes && codeBlock("text", clip(notes, MAX_NOTES)),
    `<sub>${CAVEAT}</sub>`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function asides(findings: RunFinding[]): string[] {
  const open = findings.filter((finding) => finding.state !== "gone" && !isNews(finding));
  const dismissed = open.filter((finding) => finding.dismissed).length;
  const doubts = open.filter(mayBeNews).length;
  const caught = findings.filter(({ goneReason }) => goneReason === "caught").length;
  const counts: [number, string][] = [
    [open.length - dismissed - doubts, "Not new"],
    [doubts, "Perhaps new, since the base commit has no verdict to compare with"],
    [dismissed, "Dismissed"],
    [caught, "Missed before and now caught"],
  ];
  return counts.filter(([number]) => number > 0).map(([number, label]) => `${label}: ${number}.`);
}
