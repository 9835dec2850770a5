import { formatMargin, reportMargin } from "../score/margin.ts";
import type { ScoreReport } from "../score/report.ts";
import { isOutOfScope, nothingInScope } from "../score/scope.ts";
import { type Verdict, tallyReport, verdictOf } from "../score/tally.ts";
import { shortList } from "./shorten.ts";

export const CAVEAT = "A score shows what your tests notice, not that the code is right.";
const MAX_LISTED = 5;
/** So many missed constants in one file are a table, such as of country codes. */
const TABLE_SIZE = 100;

export function count(number: number, noun: string): string {
  return `${withCommas(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** Not `toLocaleString`, whose first call loads locale data and slows every run. */
function withCommas(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** What the score rests on, or why there is none. */
export function scoreSentence(report: ScoreReport): string {
  const { score, caught, missed, unreached } = tallyReport(report);
  if (score === null) {
    return nothingInScope(report) ? "No fault is in scope." : "No fault in scope could be judged.";
  }
  const sentences = [
    `Your tests caught ${withCommas(caught)} of ${count(caught + missed, "fault")}.`,
  ];
  const untested =
    unreached > 0 ? `, ${withCommas(unreached)} of them in code that no test runs` : "";
  if (missed > 0) sentences.push(`They missed ${withCommas(missed)}${untested}.`);
  const margin = reportMargin(report);
  if (margin) {
    const all = count(caught + missed + report.proctor.unsampled, "fault");
    sentences.push(
      `That is a sample: all ${all} would score ${formatMargin(margin)} (95% confidence).`,
    );
  }
  return sentences.join(" ");
}

/** What was reused, skipped or left out, a line for each. The lines may quote the project. */
export function runNotes({ files, proctor }: ScoreReport): string[] {
  const mutants = Object.values(files).flatMap((file) => file.mutants);
  const reasonsOf = (verdict: Verdict): string[] =>
    mutants
      .filter((mutant) => verdictOf(mutant.status) === verdict && !isOutOfScope(mutant))
      .map(({ statusReason }) => statusReason ?? "Other");
  const { flakyTests, reused, skippedFiles, recalledTests } = proctor;
  return [
    reused > 0 ? `Reused: ${count(reused, "verdict")} from earlier runs.` : "",
    recalledTests
      ? `Taken as passing: ${count(recalledTests, "test")} that no change since their last run affects.`
      : "",
    byReason("Skipped", "fault", reasonsOf("skipped")),
    byReason("Not examined", "fault", reasonsOf("unexamined")),
    byReason(
      "Left out",
      "file",
      skippedFiles.map(({ reason }) => reason),
    ),
    flakyTests.length > 0 ? `Flaky, so they decided nothing: ${firstOf(flakyTests)}.` : "",
    tablesNote(files),
  ].filter(Boolean);
}

/** A table can outweigh all the logic in a score, and each of its entries costs a whole run. */
function tablesNote(files: ScoreReport["files"]): string {
  const tables = Object.entries(files).flatMap(([path, { mutants }]) => {
    const { length } = mutants.filter(
      (mutant) =>
        mutant.static &&
        verdictOf(mutant.status) === "missed" &&
        ["StringLiteral", "NumberLiteral"].includes(mutant.mutatorName),
    );
    return length >= TABLE_SIZE ? [`${withCommas(length)} in ${path}`] : [];
  });
  if (tables.length === 0) return "";
  return `Missed in tables of constants: ${firstOf(tables)}. To leave a table out, end it with "# pragma: no mutate", or in JS put "// Stryker disable all" before it and "// Stryker restore all" after.`;
}

function byReason(title: string, noun: string, reasons: string[]): string {
  if (reasons.length === 0) return "";
  const counts = new Map<string, number>();
  for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  const parts = [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([reason, number]) => `${reason}: ${withCommas(number)}`);
  return `${title}: ${count(reasons.length, noun)} (${firstOf(parts)}).`;
}

function firstOf(items: readonly string[]): string {
  const listed = shortList(items, MAX_LISTED, (item) => item.replace(/\s+/g, " ").slice(0, 200));
  return listed.join("; ").toWellFormed();
}
