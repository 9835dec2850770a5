import { MAX_ANNOTATIONS, type Annotation } from "@proctor/github";
import { judgementTitle } from "../../gates/headline.ts";
import { isOpen, type JudgedFinding } from "../../gates/judgement.ts";
import type { Conclusion } from "../conclusion.ts";
import type { GateStanding } from "../read-gate-standing.ts";
import { APPROVE, type CheckContent } from "./check-content.ts";
import { clip } from "./clip.ts";
import { gateSummary } from "./gate-summary.ts";

export function gateContent(standing: GateStanding): CheckContent {
  const { run, result, needsApproval } = standing;
  // GitHub never takes an annotation back, so they wait for the last word.
  const hasOutcome = run.status === "succeeded" || run.status === "failed";
  const findings = (hasOutcome && result?.report.findings) || [];
  return {
    ...gateConclusion(standing),
    summary: gateSummary(standing),
    annotations: findings
      .filter(({ settlement }) => settlement === null)
      .toSorted((a, b) => Number(isOpen(b)) - Number(isOpen(a)))
      .slice(0, MAX_ANNOTATIONS)
      .map(annotationOf),
    ...(needsApproval && { action: APPROVE }),
  };
}

/** Branch protection takes `neutral` and `skipped` for a pass, so a check never ends as either. */
function gateConclusion({ run, result, needsApproval, rival }: GateStanding): Conclusion {
  const { status } = run;
  if (status === "queued") return { state: "queued", title: "Waiting for a worker" };
  if (status === "running") return { state: "in_progress", title: "Checking the change" };
  if (status === "cancelled") return { state: "cancelled", title: "Cancelled" };
  const report = result?.report;
  if (report?.verdict === "failed") return { state: "failure", title: judgementTitle(report) };
  if (needsApproval) return { state: "action_required", title: "Incomplete: waiting for approval" };
  if (report?.verdict === "incomplete")
    return { state: "action_required", title: judgementTitle(report) };
  if (!report || status !== "succeeded")
    return { state: "action_required", title: "Incomplete: the run failed" };
  if (!rival) return { state: "success", title: judgementTitle(report) };

  const place = rival.pullNumber === null ? "the merge queue" : `pull request ${rival.pullNumber}`;
  return { state: "action_required", title: `This commit has not passed in ${place}` };
}

/** GitHub shows an annotation as plain text. */
function annotationOf(finding: JudgedFinding): Annotation {
  const { file, line, rule, test, message, before, after, advice, blocking } = finding;
  const lines = [
    message,
    test && `Test: ${test}`,
    before && `Before: ${before}`,
    after && `After: ${after}`,
    `Instead: ${advice}`,
  ];
  return {
    path: clip(file, 2000) || ".",
    line,
    level: blocking ? "failure" : "notice",
    title: clip(rule, 255),
    message: clip(lines.filter(Boolean).join("\n"), 10_000),
  };
}
