import { tallyReport, type Failure, type ScoreReport } from "@proctor/core";
import { withTenant } from "@proctor/db";
import { found } from "../access/errors.ts";
import { recordDifferences } from "../findings/record-differences.ts";
import { updateFindings } from "../findings/update-findings.ts";
import { storeReport } from "../reports/stored-report.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { endRuns } from "../runs/end-runs.ts";
import { readChange } from "../runs/read-change.ts";
import { holdStep, type Attempt } from "./attempt.ts";
import { dispatchSoon } from "./dispatch-steps.ts";

export type StepOutcome = { report: ScoreReport } | { failure: Failure };

/** Stores the report, its findings and the run's end in one transaction, or none of them. */
export async function finishStep(attempt: Attempt, outcome: StepOutcome): Promise<void> {
  await withTenant(attempt.organizationId, async (tx) => {
    await lockRepository(tx, attempt.repositoryId);
    const step = await holdStep(tx, attempt);
    if ("failure" in outcome) {
      return endRuns(tx, { id: step.runId }, { status: "failed", failure: outcome.failure });
    }

    const { report } = outcome;
    const run = await tx.run.findUniqueOrThrow({ where: { id: step.runId } });
    const reportHash = await storeReport(tx, run, report);
    const findings =
      run.origin === "branch"
        ? await updateFindings(tx, run, report)
        : await recordDifferences(tx, run, report, found(await readChange(tx, run)));
    const tally = tallyReport(report);
    return endRuns(tx, { id: step.runId }, { status: "succeeded", tally, reportHash, ...findings });
  });
  await dispatchSoon(attempt.organizationId);
}
