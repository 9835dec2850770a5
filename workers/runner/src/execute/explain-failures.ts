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

/** For a whole run. An install that failed may be another project's, and so is only named. */
export function explainFailure(
  failure: Failure,
  { failedInstalls, absent, mask }: Background,
): Failure {
  const installs = failedInstalls.slice(0, 3).map((each) => each.failure.message);
  const details = [...installs, ...failure.details];
  return maskFailure(withAbsentContent({ ...failure, details }, absent), mask);
}

/** A project that was not installed fails in some other way, which hides the cause. */
export function explainProjects(report: ScoreReport, background: Background): ScoreReport {
  for (const project of report.proctor.projects ?? []) {
    if (!project.failure) continue;
    const language = project.runner === "pytest" ? "python" : "node";
    const install = background.failedInstalls.findLast(
      ({ directory, ecosystem }) =>
        ecosystem === language &&
        (directory === "." || `${project.directory}/`.startsWith(`${directory}/`)),
    );
    project.failure = explainFailure(install?.failure ?? boundedFailure(project.failure), {
      ...background,
      failedInstalls: [],
    });
  }
  return report;
}
