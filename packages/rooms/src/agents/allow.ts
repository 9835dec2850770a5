import type { RoomLimits } from "@proctor/core";
import type { Models } from "@proctor/models";
import type { Allowance } from "./take-turns.ts";

/** A retry is a call and no turn. */
const CALLS_A_TURN = 4;

const USUAL_DOLLARS = 2;

/**
 * Starts the clock on one piece of work. It may spend `ofLimits` of the limits' money and tokens, and
 * no more than `ofWhatIsLeft` of what the run still has.
 */
export function allow(
  models: Models,
  { turns, minutes, dollars = USUAL_DOLLARS, tokens }: RoomLimits,
  { ofLimits = 1, ofWhatIsLeft = 1 } = {},
): Allowance & { secondsLeft: () => number } {
  const left = models.left();
  const end = performance.now() + minutes * 60_000;
  const deadline = AbortSignal.timeout(Math.ceil(minutes * 60_000));
  const budget = {
    calls: turns * CALLS_A_TURN,
    dollars: Math.min(dollars * ofLimits, left.dollars * ofWhatIsLeft),
    tokens: Math.ceil(Math.min(tokens * ofLimits, left.tokens * ofWhatIsLeft)),
  };
  return {
    models: models.share(budget, deadline),
    turns,
    deadline,
    secondsLeft: () => Math.max(1, Math.ceil((end - performance.now()) / 1000)),
  };
}
