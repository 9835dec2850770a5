import { type Failure, type ScoreReport } from "@proctor/core";
import { withAbsentContent } from "../checkout/absent-content.ts";
import type { FailedInstall } from "../prepare/prepare.ts";
import { boundedFailure } from "./event-reader.ts";
import { type Mask, maskFailure } from "./mask-variables.ts";

/** What the worker knows of a run that the scorer does not. */
export interface Background {
  failedInstalls: FailedInstall[];
  absent: string[];
  mask: Mask;
}

/** A project that was not installed fails in some other way, which hides the cause. */
export function explainFailure(
  failure: Failure,
  { failedInstalls, absent, mask }: Background,
): Failure {
  const isFromInstall = failure.kind !== "limit-reached" && failure.kind !== "internal";
  const cause = (isFromInstall && failedInstalls[0]?.failure) || failure;
  return maskFailure(withAbsentContent(cause, absent), mask);
}

export function explainProjects(report: ScoreReport, background: Background): ScoreReport {
  for (const project of report.proctor.projects ?? []) {
    if (!project.failure) continue;
    const language = project.runner === "pytest" ? "python" : "node";
    const failedInstalls = background.failedInstalls.filter(
      ({ directory, ecosystem }) =>
        ecosystem === language &&
        (directory === "." || `${project.directory}/`.startsWith(`${directory}/`)),
    );
    project.failure = explainFailure(boundedFailure(project.failure), {
      ...background,
      failedInstalls,
    });
  }
  return report;
}
