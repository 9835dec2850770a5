import { projectScores, tallyReport, type Failure } from "@proctor/core";
import { storable, withTenant, type Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import { recheckDisagreements } from "../answer-tests/make-tests.ts";
import { recordDifferences } from "../findings/record-differences.ts";
import { updateFindings } from "../findings/update-findings.ts";
import { finishFollowUp } from "../follow-ups/finish-follow-up.ts";
import { checkOnceApproved } from "../gates/check-once-approved.ts";
import type { CheckResult } from "../gates/check-result.ts";
import { storeCheck } from "../gates/store-check.ts";
import { coverSpending } from "../ledger/extend-reservation.ts";
import { searchAfterFirstLook } from "../questions/search-questions.ts";
import { storeReport } from "../reports/stored-report.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { endRuns, type Ending } from "../runs/end-runs.ts";
import { readChange } from "../runs/read-change.ts";
import { fillIn } from "../runs/fill-in.ts";
import { loadRun, type RunWithRepository } from "../runs/with-run.ts";
import { oweSlackNews } from "../slack/owe-news.ts";
import type { ProjectScores } from "../trends/project-trends.ts";
import { keepVerdicts } from "../verdicts/verdict-cache.ts";
import { holdStep, type Attempt } from "./attempt.ts";
import { dispatchSoon } from "./dispatch-steps.ts";
import { gatherShards, type StepResult } from "./gather-shards.ts";
import { storeNotes, type StepNotes } from "./step-notes.ts";

export type StepOutcome =
  | StepResult
  | { result: object }
  | { check: CheckResult }
  | { failure: Failure };

/**
 * Stores the report and its findings, or another kind's result, its usage and the run's end in one transaction, or none of them.
 * A run ends with its last shard, or with the first that fails.
 */
export async function finishStep(
  attempt: Attempt,
  outcome: StepOutcome,
  sandboxSeconds = 0,
  notes: StepNotes = {},
): Promise<void> {
  const { organizationId, repositoryId, runId } = attempt;
  await withTenant(organizationId, async (tx) => {
    await lockRepository(tx, repositoryId);
    const step = await holdStep(tx, attempt);
    await tx.step.update({ where: { id: step.id }, data: { sandboxSeconds } });
    const run = await loadRun(tx, runId);
    await storeNotes(tx, run, notes);
    const result = "report" in outcome ? await gatherShards(tx, step, outcome) : null;
    let ending = result && (await storeResult(tx, run, result, notes));
    if ("result" in outcome) ending = await finishFollowUp(tx, run, outcome.result);
    if ("check" in outcome)
      ending = { status: "succeeded", resultHash: await storeCheck(tx, run, outcome.check) };
    if ("failure" in outcome) ending = { status: "failed", failure: outcome.failure };
    await coverSpending(tx, runId);
    if (ending) await endRuns(tx, { id: runId }, ending);
    if (ending?.status === "succeeded") await oweSlackNews(tx, runId);
    if ("check" in outcome) await checkOnceApproved(tx, run);
    if (!result) return;
    await recheckDisagreements(tx, await loadRun(tx, runId));
    if (!notes.wasFirstLook) return;
    // Before the rest of the score, which can take hours.
    await searchAfterFirstLook(tx, runId);
    if (result.report.proctor.unsampled > 0) await fillIn(tx, run);
  });
  await dispatchSoon(organizationId);
}

async function storeResult(
  tx: Transaction,
  run: RunWithRepository,
  { report, verdicts }: StepResult,
  { churn }: StepNotes,
): Promise<Ending> {
  const reportHash = await storeReport(tx, run, report);
  if (verdicts) await keepVerdicts(tx, run, verdicts);
  const ending = { status: "succeeded", tally: tallyReport(report), reportHash } as const;
  if (run.origin === "trial") return ending;
  if (run.origin !== "branch")
    return {
      ...ending,
      ...(await recordDifferences(tx, run, report, found(await readChange(tx, run)))),
    };
  const projects = projectScores(report).map(({ name, tally }): ProjectScores[0] => [
    name,
    tally.score,
  ]);
  return {
    ...ending,
    projects: storable(projects),
    ...(await updateFindings(tx, run, report, churn)),
  };
}
