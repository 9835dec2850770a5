import type { FollowUpKind } from "@proctor/platform";
import { draftFollowUp } from "./draft.ts";
import type { FollowUp } from "./follow-up.ts";
import { healFollowUp } from "./heal.ts";
import { questionsFollowUp } from "./questions.ts";
import { repairFollowUp } from "./repair.ts";
import { testsFollowUp } from "./tests.ts";

const FOLLOW_UPS: readonly FollowUp[] = [
  questionsFollowUp,
  testsFollowUp,
  repairFollowUp,
  draftFollowUp,
  healFollowUp,
];

export function followUpOf(kind: FollowUpKind): FollowUp {
  const followUp = FOLLOW_UPS.find((each) => each.kind === kind);
  if (!followUp) throw new Error(`This worker has no ${kind} runs.`);
  return followUp;
}
