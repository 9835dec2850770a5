import type { RoomFixReport } from "@proctor/core";
import { toBlob, writeBlobs, type RunRow, type Transaction } from "@proctor/db";
import { finishTests } from "../answer-tests/finish-tests.ts";
import { proposeHeal } from "../heals/propose-heal.ts";
import { adoptForkAnswers } from "../questions/fork-questions.ts";
import { finishFix } from "../room-fixes/finish-fix.ts";
import { finishRooms, type RoomsResult } from "../rooms/finish-rooms.ts";
import type { Ending } from "../runs/end-runs.ts";
import type { RunWithRepository } from "../runs/with-run.ts";
import { keepDraft } from "../tasks/keep-draft.ts";

/** The result is whatever the worker's file for that kind returns. */
type OnSuccess = (tx: Transaction, run: RunWithRepository, result: never) => Promise<void>;

/** What a kind does with its result, in the transaction that ends its run. */
const ON_SUCCESS: Partial<Record<RunRow["kind"], OnSuccess>> = {
  questions: adoptForkAnswers,
  tests: finishTests,
  draft: keepDraft,
  heal: proposeHeal,
};

export async function finishFollowUp(
  tx: Transaction,
  run: RunWithRepository,
  result: object,
): Promise<Ending> {
  if (run.kind === "room") return finishRooms(tx, run, result as RoomsResult);
  const failure = run.kind === "fix" && (await finishFix(tx, run, result as RoomFixReport));
  if (failure) return { status: "failed", failure };
  const blob = toBlob(result);
  await writeBlobs(tx, run, [blob]);
  await ON_SUCCESS[run.kind]?.(tx, run, result as never);
  return { status: "succeeded", resultHash: blob.hash };
}
