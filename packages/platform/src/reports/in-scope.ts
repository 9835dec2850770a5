import type { Tally } from "@proctor/core";

/** A fault outside a pull request's change is no gap in its run. */
export function inScope({ tally, outOfScope = 0 }: { tally: Tally; outOfScope?: number }): Tally {
  return { ...tally, unexamined: tally.unexamined - outOfScope };
}
