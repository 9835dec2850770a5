import type { Failure } from "@proctor/core";
import { monthOf } from "./month.ts";

export type Limit = "minutes" | "cap" | "agentRuns" | "places" | "breakdowns";

const UPGRADE = "An admin can change the plan on the organization's Usage page.";

/** Anyone who can see the pull request reads this, so it gives no figure and no plan's name. */
export function refusal(limit: Limit, month: Date): Failure {
  const renewal = monthOf(month, 1).toLocaleDateString("en-GB", {
    dateStyle: "long",
    timeZone: "UTC",
  });
  const renews = `The count starts again on ${renewal}.`;
  const texts: Record<Limit, [message: string, advice: string]> = {
    minutes: ["The plan's worker minutes for this month are used up.", `${UPGRADE} ${renews}`],
    cap: [
      "This repository has reached its cap on worker minutes for this month.",
      `An admin can raise the cap on the organization's Usage page. ${renews}`,
    ],
    agentRuns: [
      "The plan's repair, heal and room runs for this month are used up.",
      `${UPGRADE} ${renews}`,
    ],
    breakdowns: [
      "Scoring has broken down so often here this month that no more runs are accepted.",
      `None of those runs was counted. Ask whoever runs this service to look into them. ${renews}`,
    ],
    places: [
      "The plan's places for private repositories are all taken.",
      "An admin can give this one a place, or change the plan, on the organization's Usage page.",
    ],
  };
  const [message, advice] = texts[limit];
  return { kind: "plan-limit", message, details: [], advice };
}
