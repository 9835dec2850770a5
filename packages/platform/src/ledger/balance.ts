import { limitsOf } from "@proctor/billing";
import type { Prisma, RepositoryRow, Transaction } from "@proctor/db";

export interface Amount {
  seconds: number;
  /** Repair, heal and room runs. */
  agentRuns: number;
}

/** What may still be reserved in a month. */
export interface Balance extends Amount {
  /** Under the repository's own cap. */
  cappedSeconds: number;
}

/** The least that a run is accepted with. With less left, the limit is reached. */
export const FIRST_RESERVATION_SECONDS = 60;

/** Over all kinds of entry, this is what was used and what is still reserved. */
export async function sumEntries(
  tx: Transaction,
  where: Prisma.UsageEntryWhereInput,
): Promise<Amount> {
  const { _sum } = await tx.usageEntry.aggregate({
    where,
    _sum: { seconds: true, agentRuns: true },
  });
  return { seconds: _sum.seconds ?? 0, agentRuns: _sum.agentRuns ?? 0 };
}

/** A cap binds only where there are plans. */
export async function readBalance(
  tx: Transaction,
  { organizationId, id: repositoryId, minutesCap }: RepositoryRow,
  month: Date,
): Promise<Balance> {
  const { plan } = await tx.organization.findUniqueOrThrow({ where: { id: organizationId } });
  const { workerMinutes, agentRuns } = limitsOf(plan);
  if (workerMinutes === Infinity) return { seconds: Infinity, agentRuns, cappedSeconds: Infinity };
  const taken = await sumEntries(tx, { organizationId, month });
  return {
    seconds: workerMinutes * 60 - taken.seconds,
    agentRuns: agentRuns - taken.agentRuns,
    cappedSeconds:
      minutesCap === null
        ? Infinity
        : minutesCap * 60 - (await sumEntries(tx, { organizationId, month, repositoryId })).seconds,
  };
}
