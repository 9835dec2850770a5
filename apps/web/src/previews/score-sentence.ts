import type { Tally } from "@proctor/core";
import { countOf, formatCount } from "../wording/quantities.ts";

export function scoreSentence(tally: Tally | null): string {
  if (!tally || tally.score === null) return "There is no score to show.";
  const { caught, missed } = tally;
  return `The tests caught ${formatCount(caught)} of ${countOf(caught + missed, "planted fault")}.`;
}
