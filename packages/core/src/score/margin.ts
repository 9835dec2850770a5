import type { ScoreReport } from "./report.ts";
import { type Tally, tallyReport } from "./tally.ts";

const Z_95 = 1.959964;

/** In percent: where the score of every fault in scope lies, with 95% confidence. */
export interface Margin {
  low: number;
  high: number;
}

/**
 * Wilson's interval, narrowed for a sample drawn without replacement. Unlike the usual
 * plus-or-minus, it keeps a width at 0% and 100%. Null when there is no score or no sample.
 */
export function scoreMargin(
  { caught, missed }: Pick<Tally, "caught" | "missed">,
  unsampled: number,
): Margin | null {
  const judged = caught + missed;
  if (judged === 0 || unsampled <= 0) return null;
  const population = judged + unsampled;
  const share = caught / judged;
  const weight = (Z_95 ** 2 / judged) * (unsampled / (population - 1));
  const centre = (share + weight / 2) / (1 + weight);
  const reach = Math.sqrt(weight * share * (1 - share) + weight ** 2 / 4) / (1 + weight);
  // However the rest would have gone, the faults that were judged stay as they are.
  return {
    low: 100 * Math.min(share, Math.max(centre - reach, caught / population)),
    high: 100 * Math.max(share, Math.min(centre + reach, (caught + unsampled) / population)),
  };
}

export function reportMargin(report: Pick<ScoreReport, "files" | "proctor">): Margin | null {
  return scoreMargin(tallyReport(report), report.proctor.unsampled);
}

/** Such as "68% to 84%", rounded outwards. */
export function formatMargin({ low, high }: Margin): string {
  return `${Math.floor(low + 1e-9)}% to ${Math.ceil(high - 1e-9)}%`;
}
