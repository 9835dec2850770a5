import type { RunRow, Transaction } from "@proctor/db";
import { oweCheck } from "../checks/owe-check.ts";

/** Gives a held run its step. Any other run is left as it is. */
export async function releaseRun(tx: Transaction, { id, organizationId }: RunRow): Promise<void> {
  const where = { id, status: "held" } as const;
  const { count } = await tx.run.updateMany({ where, data: { status: "queued" } });
  if (count === 0) return;
  await tx.step.create({ data: { organizationId, runId: id, kind: "score" } });
  await oweCheck(tx, id);
}
