import {
  type Mutant,
  type ReportFile,
  type ScoreReport,
  formatScore,
  sourceLines,
  tally,
  tallyReport,
  verdictOf,
} from "@proctor/core";
import { type Paint, count, duration, plain } from "../terminal-text.ts";

const EDIT_WIDTH = 100;

/** Each missed fault, worst file last so that it is nearest the prompt, and then the score. */
export function summarize(report: ScoreReport, paint: Paint): string {
  const files = Object.entries(report.files)
    .map(([path, file]) => ({ path, file, missed: tally(file.mutants).missed }))
    .sort((a, b) => a.missed - b.missed);
  const missed = files.flatMap(({ path, file }) => missedFaults(path, file, paint));
  return [...missed, [headline(report, paint), ...notes(report)].join("\n")].join("\n\n");
}

function missedFaults(path: string, { source, mutants }: ReportFile, paint: Paint): string[] {
  const lines = sourceLines(source);
  return mutants
    .filter(({ status }) => verdictOf(status) === "missed")
    .map((mutant) => {
      const { start, end } = mutant.location;
      const from = lines.offsetAt(start);
      const before = source.slice(Math.max(from - EDIT_WIDTH / 2, from - start.column + 1), from);
      const after = source
        .slice(lines.offsetAt(end), lines.offsetAt(end) + EDIT_WIDTH)
        .split(/[\r\n]/, 1)[0];
      const line = (middle: string): string => clip(`${before}${middle}${after}`);
      return [
        `${paint("bold", plain(`${path}:${start.line}`))}  ${plain(mutant.description)} ${whoRanIt(mutant)}`,
        paint("dim", `  - ${line(lines.textAt(mutant.location))}`),
        `  + ${line(mutant.replacement)}  ${paint("dim", `[${mutant.id}]`)}`,
      ].join("\n");
    });
}

function whoRanIt({ status, coveredBy = [] }: Mutant): string {
  if (status === "NoCoverage") return "No test runs this.";
  if (coveredBy.length === 0) return "No test noticed.";
  return `${count(coveredBy.length, "test")} ran it and passed.`;
}

function clip(text: string): string {
  const line = plain(text.replace(/\s+/g, " ").trim());
  return line.length > EDIT_WIDTH ? `${line.slice(0, EDIT_WIDTH - 1)}…` : line;
}

function headline(report: ScoreReport, paint: Paint): string {
  const { score, caught, missed, unreached } = tallyReport(report);
  if (score === null) return "No score: no fault was examined.";
  const misses =
    missed === 0
      ? ""
      : ` ${paint("red", `${missed} missed`)}${unreached > 0 ? `, ${unreached} of them in code that no test runs` : ""}.`;
  return [
    `${paint("bold", `Score ${formatScore(score)}`)}: your tests ${paint("green", `caught ${caught}`)} of ${count(caught + missed, "fault")}, in ${duration(report.proctor.seconds)}.${misses}`,
    "A score shows what your tests notice, not that the code is right.",
  ].join("\n");
}

function notes({ files, proctor }: ScoreReport): string[] {
  const mutants = Object.values(files).flatMap((file) => file.mutants);
  const reasonsOf = (verdict: string): (string | undefined)[] =>
    mutants
      .filter(({ status }) => verdictOf(status) === verdict)
      .map(({ statusReason }) => statusReason);
  const lines = [
    byReason("Skipped", "fault", reasonsOf("skipped")),
    byReason("Not examined", "fault", reasonsOf("unexamined")),
    byReason(
      "Left out",
      "file",
      proctor.skippedFiles.map(({ reason }) => reason),
    ),
    ...proctor.flakyTests.map((name) => `Flaky, so it decided nothing: ${name}`),
    tally(mutants).missed > 0
      ? "After adding a test, recheck a fault with: proctor score --only ID"
      : "",
  ];
  return lines.filter(Boolean).map(plain);
}

function byReason(title: string, noun: string, reasons: (string | undefined)[]): string {
  if (reasons.length === 0) return "";
  const counts = new Map<string, number>();
  for (const reason of reasons)
    counts.set(reason ?? "Other", (counts.get(reason ?? "Other") ?? 0) + 1);
  const parts = [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([reason, number]) => `${reason}: ${number}`);
  return `${title}: ${count(reasons.length, noun)} (${parts.join("; ")}).`;
}
