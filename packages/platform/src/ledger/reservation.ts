import type { Transaction, UsageEntryRow } from "@proctor/db";
import { type Amount, sumEntries } from "./balance.ts";

export interface Reservation {
  /** What all of the run's entries have in common. */
  key: Pick<UsageEntryRow, "organizationId" | "repositoryId" | "runId" | "month">;
  held: Amount;
  /** How long the run's sandboxes have lived, leaving out attempts that Proctor lost. */
  spentSeconds: number;
}

/** Null for a run that has none: one that is held, was refused, or is older than the ledger. */
export async function readReservation(tx: Transaction, runId: string): Promise<Reservation | null> {
  const key = await tx.usageEntry.findFirst({
    where: { runId },
    select: { organizationId: true, repositoryId: true, runId: true, month: true },
  });
  if (!key) return null;
  const { _sum } = await tx.step.aggregate({ where: { runId }, _sum: { sandboxSeconds: true } });
  return { key, held: await sumEntries(tx, { runId }), spentSeconds: _sum.sandboxSeconds ?? 0 };
}
