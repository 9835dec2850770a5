import { z } from "zod";
import type { MutantStatus, ScoreReport } from "./report.ts";

export type Verdict = "caught" | "missed" | "skipped" | "unexamined";

const VERDICTS: Record<MutantStatus, Verdict> = {
  Killed: "caught",
  Timeout: "caught",
  Survived: "missed",
  NoCoverage: "missed",
  Ignored: "skipped",
  CompileError: "skipped",
  RuntimeError: "unexamined",
  Pending: "unexamined",
};

export const tallySchema = z.object({
  caught: z.int(),
  missed: z.int(),
  /** The part of `missed` that no test ran at all. */
  unreached: z.int(),
  skipped: z.int(),
  unexamined: z.int(),
  /** Percent of judged faults that were caught; null when none was judged. */
  score: z.number().nullable(),
});

export type Tally = z.infer<typeof tallySchema>;

export function verdictOf(status: MutantStatus): Verdict {
  return VERDICTS[status];
}

export function tally(mutants: Iterable<{ status: MutantStatus }>): Tally {
  const counts = { caught: 0, missed: 0, unreached: 0, skipped: 0, unexamined: 0 };
  for (const { status } of mutants) {
    counts[verdictOf(status)] += 1;
    if (status === "NoCoverage") counts.unreached += 1;
  }
  const judged = counts.caught + counts.missed;
  return { ...counts, score: judged === 0 ? null : (100 * counts.caught) / judged };
}

export function tallyReport(report: Pick<ScoreReport, "files">): Tally {
  return tally(Object.values(report.files).flatMap((file) => file.mutants));
}

/** Rounds down, so that a run with a missed fault never reads as 100%. */
export function formatScore(score: number): string {
  return `${Math.floor(score * 10 + 1e-9) / 10}%`;
}
