import { toBlob, withTenant, writeBlobs, type RunRow, type Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { loadRun } from "../runs/with-run.ts";
import { holdStep, type Attempt } from "../steps/attempt.ts";
import type { CheckResult } from "./check-result.ts";
import { readJudgement } from "./read-judgement.ts";
import { recordCheckFindings } from "./record-check-findings.ts";

/** Keeps what the static gates found, which then stands whatever becomes of the rest. */
export function saveCheckSoFar(attempt: Attempt, result: CheckResult): Promise<void> {
  return withTenant(attempt.organizationId, async (tx) => {
    await lockRepository(tx, attempt.repositoryId);
    await holdStep(tx, attempt);
    await storeCheck(tx, await loadRun(tx, attempt.runId), result);
  });
}

/** Replaces the run's result, findings and verdict, and returns the result's hash. Needs the repository locked. */
export async function storeCheck(
  tx: Transaction,
  run: RunRow,
  result: CheckResult,
): Promise<string> {
  const blob = toBlob(result);
  await writeBlobs(tx, run, [blob]);
  if (run.origin === "pull_request") await recordCheckFindings(tx, run, result.report);
  const resultHash = blob.hash;
  const { verdict } = found(await readJudgement(tx, { ...run, resultHash })).report;
  await tx.run.update({ where: { id: run.id }, data: { resultHash, verdict } });
  return resultHash;
}
