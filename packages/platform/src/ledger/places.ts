import { limitsOf } from "@proctor/billing";
import type { RepositoryRow, Transaction } from "@proctor/db";

/** The private repositories that the plan covers, earliest first, and how many it could. */
export async function readPlaces(
  tx: Transaction,
  organizationId: string,
): Promise<{ holders: string[]; places: number }> {
  const { plan } = await tx.organization.findUniqueOrThrow({ where: { id: organizationId } });
  const places = limitsOf(plan).privateRepositories;
  if (places === Infinity) return { holders: [], places };
  const holders = await tx.repository.findMany({
    where: { organizationId, isPublic: false, removedAt: null, placeTakenAt: { not: null } },
    orderBy: [{ placeTakenAt: "asc" }, { id: "asc" }],
    select: { id: true },
    take: places,
  });
  return { holders: holders.map(({ id }) => id), places };
}

/** A private repository takes a free place with its first run. Needs the ledger locked. */
export async function takePlace(tx: Transaction, repository: RepositoryRow): Promise<boolean> {
  const { organizationId, id, isPublic, placeTakenAt } = repository;
  if (isPublic) return true;
  const { holders, places } = await readPlaces(tx, organizationId);
  if (holders.length >= places) return holders.includes(id);
  if (!placeTakenAt) {
    await tx.repository.update({ where: { id }, data: { placeTakenAt: new Date() } });
  }
  return true;
}
