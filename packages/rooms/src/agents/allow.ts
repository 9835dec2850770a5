import type { RoomLimits } from "@proctor/core";
import type { Models } from "@proctor/models";
import type { Allowance } from "./take-turns.ts";

/** A retry is a call and no turn. */
const CALLS_A_TURN = 4;

/** Starts the clock on one piece of work, which may spend `part` of the limits' money and tokens. */
export function allow(
  models: Models,
  { turns, minutes, dollars, tokens }: RoomLimits,
  part = 1,
): Allowance & { secondsLeft: () => number } {
  const end = performance.now() + minutes * 60_000;
  const deadline = AbortSignal.timeout(Math.ceil(minutes * 60_000));
  const budget = {
    calls: turns * CALLS_A_TURN,
    dollars: dollars * part,
    tokens: Math.ceil(tokens * part),
  };
  return {
    models: models.share(budget, deadline),
    turns,
    deadline,
    secondsLeft: () => Math.max(1, Math.ceil((end - performance.now()) / 1000)),
  };
}
