import type { Transaction } from "@proctor/db";
import { readBalance } from "./balance.ts";
import { lockLedger, tryLockLedger } from "./lock-ledger.ts";
import { type Reservation, readReservation } from "./reservation.ts";

const LEAD_SECONDS = 30;
const EXTENSION_SECONDS = 90;

export interface Shortfall {
  limit: "minutes" | "cap";
  key: Reservation["key"];
}

/** Keeps a running run's reservation ahead of it, or says which limit has nothing left to give. */
export async function extendReservation(tx: Transaction, runId: string): Promise<Shortfall | null> {
  const reservation = await readReservation(tx, runId);
  if (!reservation) return null;
  const lead = reservation.held.seconds - reservation.spentSeconds;
  if (lead > LEAD_SECONDS) return null;
  if (!(await tryLockLedger(tx, reservation.key.organizationId))) return null;
  const { granted, limit } = await reserveMore(tx, reservation, EXTENSION_SECONDS - lead);
  return lead + granted > 0 ? null : { limit, key: reservation.key };
}

/** For a run that is ending: reserves what it spent past its reservation. Needs the repository locked. */
export async function coverSpending(tx: Transaction, runId: string): Promise<void> {
  const reservation = await readReservation(tx, runId);
  if (!reservation || reservation.spentSeconds <= reservation.held.seconds) return;
  await lockLedger(tx, reservation.key.organizationId);
  await reserveMore(tx, reservation, reservation.spentSeconds - reservation.held.seconds);
}

async function reserveMore(
  tx: Transaction,
  { key }: Reservation,
  wanted: number,
): Promise<{ granted: number; limit: Shortfall["limit"] }> {
  const repository = await tx.repository.findUniqueOrThrow({ where: { id: key.repositoryId } });
  const { seconds, cappedSeconds } = await readBalance(tx, repository, key.month);
  const granted = Math.max(0, Math.min(wanted, seconds, cappedSeconds));
  if (granted > 0) {
    await tx.usageEntry.create({
      data: { ...key, kind: "reserved", seconds: granted, agentRuns: 0 },
    });
  }
  return { granted, limit: cappedSeconds < seconds ? "cap" : "minutes" };
}
