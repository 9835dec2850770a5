import { formatScore, type Tally } from "@proctor/core";

/** A dash where no fault was judged: that is neither 0% nor 100%. */
export function scoreText({ score }: Tally): string {
  return score === null ? "–" : formatScore(score);
}
