import type { Transaction } from "@proctor/db";
import type { Viewer } from "../access/viewer.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { oweCheck } from "../checks/owe-check.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { queueRun } from "./queue-run.ts";
import type { RunWithRepository } from "./with-run.ts";

/** Queues a held run. Any other is left as it is. */
export async function releaseRun(
  tx: Transaction,
  run: RunWithRepository,
  by: Viewer | string,
): Promise<void> {
  await lockRepository(tx, run.repositoryId);
  const where = { id: run.id, status: "held" } as const;
  const { count } = await tx.run.updateMany({ where, data: { status: "queued" } });
  if (count === 0) return;
  await queueRun(tx, run);
  await oweCheck(tx, run.id);
  const detail = `run ${run.number}, of a fork's commit ${run.commitSha}`;
  await recordInRepository(tx, by, run.repository, "run.approved", detail);
}
