import { type HealReport, type HealedGroup, RunFailure } from "@proctor/core";
import { diffOf } from "@proctor/models/edits";
import { type Healing, type Kept, healGroup } from "./heal-group.ts";

const USUAL_ATTEMPTS = 3;
const MOST_GROUPS = 10;

export interface HealOptions extends Omit<Healing, "attempts"> {
  attempts?: number | undefined;
}

/** Has an agent mend the failures that are the tests' own. It writes no file. */
export async function heal(options: HealOptions): Promise<HealReport> {
  const { analysis, models, attempts = USUAL_ATTEMPTS } = options;
  const groups = analysis.groups.map((group): HealedGroup => {
    const isOwn = group.owner === "test";
    const reason = isOwn ? `One run takes ${MOST_GROUPS} causes. Run it again.` : group.advice;
    return { group, outcome: isOwn ? "not-healed" : "left", reasons: [reason], attempts: [] };
  });
  let kept: Kept | undefined;
  let stop: RunFailure | undefined;
  for (const result of groups.filter(({ outcome }) => outcome !== "left").slice(0, MOST_GROUPS)) {
    result.reasons = stop ? [stop.message] : [];
    if (stop) continue;
    try {
      kept = await healGroup({ ...options, attempts }, result, kept);
    } catch (error) {
      if (!(error instanceof RunFailure)) throw error;
      result.reasons.push(error.message, ...error.failure.details);
      // A reply that could not be used says nothing of the next group's.
      if (error.failure.kind !== "model-reply") stop = error;
    }
  }
  // What was healed before a model or a sandbox failed is still worth having.
  if (stop && !kept) throw stop;
  const patch = kept ? { files: kept.edits, diff: diffOf(kept.edits), check: kept.check } : null;
  return { groups, gaps: analysis.gaps, patch, usage: models.spent() };
}
