import { tallyReport, type Failure } from "@proctor/core";
import { withTenant, type Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import { recordDifferences } from "../findings/record-differences.ts";
import { updateFindings } from "../findings/update-findings.ts";
import { coverSpending } from "../ledger/extend-reservation.ts";
import { storeReport } from "../reports/stored-report.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { endRuns, type Ending } from "../runs/end-runs.ts";
import { readChange } from "../runs/read-change.ts";
import { loadRun } from "../runs/with-run.ts";
import { keepVerdicts } from "../verdicts/verdict-cache.ts";
import { holdStep, type Attempt } from "./attempt.ts";
import { dispatchSoon } from "./dispatch-steps.ts";
import { gatherShards, type StepResult } from "./gather-shards.ts";

export type StepOutcome = StepResult | { failure: Failure };

/**
 * Stores the report, its findings, its usage and the run's end in one transaction, or none of them.
 * A run ends with its last shard, or with the first that fails.
 */
export async function finishStep(
  attempt: Attempt,
  outcome: StepOutcome,
  sandboxSeconds = 0,
): Promise<void> {
  const { organizationId, repositoryId, runId } = attempt;
  await withTenant(organizationId, async (tx) => {
    await lockRepository(tx, repositoryId);
    const step = await holdStep(tx, attempt);
    await tx.step.update({ where: { id: step.id }, data: { sandboxSeconds } });
    let ending: Ending | null;
    if ("failure" in outcome) ending = { status: "failed", failure: outcome.failure };
    else {
      const result = await gatherShards(tx, step, outcome);
      ending = result && (await storeResult(tx, runId, result));
    }
    await coverSpending(tx, runId);
    if (ending) await endRuns(tx, { id: runId }, ending);
  });
  await dispatchSoon(organizationId);
}

async function storeResult(
  tx: Transaction,
  runId: string,
  { report, verdicts }: StepResult,
): Promise<Ending> {
  const run = await loadRun(tx, runId);
  const reportHash = await storeReport(tx, run, report);
  const findings =
    run.origin === "branch"
      ? await updateFindings(tx, run, report)
      : await recordDifferences(tx, run, report, found(await readChange(tx, run)));
  if (verdicts) await keepVerdicts(tx, run, verdicts);
  return { status: "succeeded", tally: tallyReport(report), reportHash, ...findings };
}
