import type { RunRow, Transaction } from "@proctor/db";
import { LEFT_THE_QUEUE } from "../runs/cancel-runs.ts";
import { newestChecksOf } from "./latest-check.ts";

/** A check of the same commit for another open pull request, or for the merge queue, that has not passed. */
export type Rival = Pick<RunRow, "id" | "pullNumber" | "status">;

/**
 * GitHub shows a commit one check of a name. Without this, a second pull request into a base of the
 * author's choosing would pass the commit for the first.
 */
export async function rivalOf(tx: Transaction, run: RunRow): Promise<Rival | null> {
  const { repositoryId, commitSha } = run;
  for (const { id, pullNumber, status, verdict, cancellation } of await newestChecksOf(tx, run)) {
    if (pullNumber === run.pullNumber || (status === "succeeded" && verdict === "passed")) continue;
    const current = { repositoryId, isOpen: true, headSha: commitSha ?? "" };
    const counts =
      pullNumber === null
        ? cancellation !== LEFT_THE_QUEUE
        : (await tx.pullRequest.count({ where: { ...current, number: pullNumber } })) > 0;
    if (counts) return { id, pullNumber, status };
  }
  return null;
}
