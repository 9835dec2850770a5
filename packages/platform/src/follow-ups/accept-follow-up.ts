import { toBlob, writeBlobs, type RunRow, type Transaction } from "@proctor/db";
import { InvalidInputError } from "../access/errors.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { UNFINISHED } from "../runs/end-runs.ts";
import { latestRun } from "../runs/latest-run.ts";
import { queueRun } from "../runs/queue-run.ts";
import type { FollowUpKind } from "./follow-up.ts";

/**
 * Writes a follow-up of a scored run, with its step, unless the same is already under way. The
 * caller dispatches once that has committed.
 */
export async function acceptFollowUp(
  tx: Transaction,
  scored: RunRow,
  kind: FollowUpKind,
  input: object,
): Promise<RunRow> {
  // A heal is for tests that fail, which leave a run with no score.
  if ((scored.reportHash === null && kind !== "heal") || scored.origin === "trial")
    throw new InvalidInputError("This needs a run that has a score, and is not a trial.");
  if (scored.origin === "upload")
    throw new InvalidInputError("This needs a run that Proctor made, and not an uploaded one.");
  const { organizationId, repositoryId, branch, commitSha, commitSubject, committedAt } = scored;
  await lockRepository(tx, repositoryId);
  const blob = toBlob(input);
  const same = { scoredRunId: scored.id, kind, inputHash: blob.hash };
  const underWay = await tx.run.findFirst({ where: { ...same, status: { in: UNFINISHED } } });
  if (underWay) return underWay;

  await writeBlobs(tx, scored, [blob]);
  const latest = await latestRun(tx, repositoryId, kind);
  const commit = { branch, commitSha, commitSubject, committedAt, fromFork: scored.fromFork };
  const number = (latest?.number ?? 0) + 1;
  const run = await tx.run.create({
    data: { ...same, ...commit, organizationId, repositoryId, origin: "follow_up", number },
  });
  return queueRun(tx, run);
}
