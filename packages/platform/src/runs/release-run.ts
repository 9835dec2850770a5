import type { RunRow, Transaction } from "@proctor/db";
import type { Viewer } from "../access/viewer.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { oweCheck } from "../checks/owe-check.ts";
import { checkOnceApproved } from "../gates/check-once-approved.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { acceptRepeat } from "./accept-commit-run.ts";
import { mayRunCode } from "./may-run-code.ts";
import { queueRun } from "./queue-run.ts";
import type { RunWithRepository } from "./with-run.ts";

/** Approves a fork's commit, from its held score or from a check that waits. Any other run is left as it is. */
export async function releaseRun(
  tx: Transaction,
  pressed: RunWithRepository,
  by: Viewer | string,
): Promise<void> {
  const { repository } = pressed;
  await lockRepository(tx, repository.id);
  const run = pressed.kind === "check" ? await heldScoreOf(tx, pressed) : pressed;
  if (!run) return;
  const where = { id: run.id, status: "held" } as const;
  const { count } = await tx.run.updateMany({ where, data: { status: "queued" } });
  if (count === 0) return;
  await queueRun(tx, run);
  await checkOnceApproved(tx, { ...run, repository });
  await oweCheck(tx, run.id);
  const detail = `run ${run.number}, of a fork's commit ${run.commitSha}`;
  await recordInRepository(tx, by, repository, "run.approved", detail);
}

/** The score that was held may have been cancelled since. */
async function heldScoreOf(tx: Transaction, check: RunWithRepository): Promise<RunRow | null> {
  if (await mayRunCode(tx, check)) return null;
  return acceptRepeat(tx, check.repository, { ...check, kind: "score" });
}
