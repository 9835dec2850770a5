import {
  count,
  formatScore,
  isBelowThreshold,
  isBroken,
  isOutOfScope,
  projectScores,
  tallyReport,
  verdictOf,
} from "@proctor/core";
import type { Failure, ScoreReport } from "@proctor/core";
import type { CheckRun } from "@proctor/github";
import { LEFT_THE_QUEUE } from "../runs/cancel-runs.ts";
import { isNews, mayBeNews } from "./questions.ts";
import type { Standing } from "./read-standing.ts";

export type Conclusion = Pick<CheckRun, "state" | "title">;

/** Its title quotes nothing of the repository's. GitHub lets `success` and `neutral` merge. */
export function conclusionOf(standing: Standing): Conclusion {
  const own = ownConclusion(standing);
  const { blockedIn } = standing;
  const letsMerge = own.state === "success" || own.state === "neutral";
  return letsMerge && blockedIn
    ? { state: "failure", title: `This commit is blocked in pull request ${blockedIn}` }
    : own;
}

function ownConclusion(standing: Standing): Conclusion {
  const { run, result, change, everScored, usuallyBlocks, untested } = standing;
  const blocks = change?.blocks ?? false;
  if (!result) {
    if (run.status === "held") return { state: "action_required", title: "Waiting for approval" };
    if (run.status === "queued") return { state: "queued", title: "Waiting for a worker" };
    if (run.status === "running") return { state: "in_progress", title: "Planting faults" };
    // A group may have left the queue by merging, and its commit is then the base branch's.
    if (run.cancellation === LEFT_THE_QUEUE) return { state: "neutral", title: "Not scored" };
    if (run.status === "cancelled") return { state: "cancelled", title: "Cancelled" };
    const { kind } = run.failure as Failure;
    if (kind === "plan-limit") {
      const state = (change ? blocks : usuallyBlocks) ? "action_required" : "neutral";
      return { state, title: "Not scored: the plan's limit is reached" };
    }
    // A repository of docs, or in another language, is not broken by having the App installed.
    const isBare = (kind === "no-tests" || kind === "no-source") && !everScored && !blocks;
    return isBare
      ? { state: "neutral", title: "Nothing to score" }
      : { state: "failure", title: "The run failed, so there is no score" };
  }

  const { score, caught, missed } = tallyReport(result.report);
  const isPartial = hasGaps(result.report);
  const projects = projectScores(result.report);
  const broken = projects.filter(isBroken).length;
  const unscored = `${count(broken, "project")} unscored`;
  if (run.origin === "branch") {
    const below = projects.filter(isBelowThreshold).length;
    if (below > 0)
      return { state: "failure", title: `${count(below, "project")} below the threshold` };
    if (projects.some((project) => isBroken(project) && project.threshold))
      return { state: "failure", title: `${unscored}, so a threshold is not met` };
    if (score === null) return { state: "neutral", title: "No fault could be judged" };
    const caughtOf = `${formatScore(score)}: ${caught} of ${count(caught + missed, "fault")} caught`;
    const title = broken > 0 ? `${caughtOf}, ${unscored}` : caughtOf;
    return { state: missed > 0 || isPartial || broken > 0 ? "neutral" : "success", title };
  }
  const news = result.findings.filter(isNews).length;
  if (news > 0) {
    return { state: blocks ? "failure" : "neutral", title: count(news, "new missed fault") };
  }
  // Otherwise breaking a project's tests would be a way past the check.
  if (broken > 0) return { state: blocks ? "failure" : "neutral", title: unscored };
  if (untested > 0)
    return {
      state: blocks ? "failure" : "neutral",
      title: `${count(untested, "project")} left with no tests`,
    };
  const doubts = result.findings.filter(mayBeNews).length;
  if (doubts > 0) {
    return { state: "neutral", title: `${count(doubts, "missed fault")} that may be new` };
  }
  if (isPartial)
    return { state: "neutral", title: "No new missed fault, but not all were examined" };
  return { state: "success", title: score === null ? "No fault in scope" : "No new missed fault" };
}

function hasGaps({ files, proctor }: ScoreReport): boolean {
  return (
    proctor.skippedFiles.some(({ gap }) => gap) ||
    Object.values(files).some(({ mutants }) =>
      mutants.some((each) => verdictOf(each.status) === "unexamined" && !isOutOfScope(each)),
    )
  );
}
