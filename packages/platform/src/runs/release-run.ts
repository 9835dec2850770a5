import type { RunRow, Transaction } from "@proctor/db";
import { oweCheck } from "../checks/owe-check.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { queueRun } from "./queue-run.ts";

/** Queues a held run, and returns whether it was one. */
export async function releaseRun(tx: Transaction, run: RunRow): Promise<boolean> {
  await lockRepository(tx, run.repositoryId);
  const where = { id: run.id, status: "held" } as const;
  const { count } = await tx.run.updateMany({ where, data: { status: "queued" } });
  if (count === 0) return false;
  await queueRun(tx, run);
  await oweCheck(tx, run.id);
  return true;
}
