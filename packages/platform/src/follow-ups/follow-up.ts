import { readBlob, type RunRow, type Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { loadRun, type RunWithRepository } from "../runs/with-run.ts";

/** A follow-up goes from an input to a result. All but rooms and fixes work on the commit of a score or a check. */
export type FollowUpKind = Exclude<RunRow["kind"], "score" | "check">;

/** The way in to a follow-up, of one kind or of any. It exists only for writers. */
export function withFollowUp<T>(
  viewer: Viewer,
  id: string,
  kind: FollowUpKind | "any",
  work: (tx: Transaction, run: RunWithRepository) => Promise<T>,
): Promise<T> {
  return withAccess(viewer, "reader", { kind: "any-run", id }, async (tx, { repository }) => {
    const where = { id, origin: "follow_up" as const, ...(kind !== "any" && { kind }) };
    return work(tx, { ...found(await tx.run.findFirst({ where })), repository });
  });
}

export function loadScoredRun(tx: Transaction, run: RunRow): Promise<RunWithRepository> {
  return loadRun(tx, found(run.scoredRunId));
}

export function readInput<Input>(tx: Transaction, run: RunRow): Promise<Input> {
  return readBlob<Input>(tx, run, found(run.inputHash));
}

/** Null unless it has succeeded. */
export async function readResult<Result>(tx: Transaction, run: RunRow): Promise<Result | null> {
  return run.resultHash === null ? null : readBlob<Result>(tx, run, run.resultHash);
}
