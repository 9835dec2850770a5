import type { Transaction } from "@proctor/db";
import type { OrganizationAccess } from "../access/with-access.ts";
import { readPlaces } from "../ledger/places.ts";
import type { RepositoryUsage } from "./usage.ts";

/** `readable` is by name. The two counts take in every repository, readable or not. */
export async function readRepositories(
  tx: Transaction,
  { organizationId, readable }: OrganizationAccess,
  month: Date,
): Promise<{ readable: RepositoryUsage[]; placesTaken: number; otherSeconds: number }> {
  const sums = await tx.usageEntry.groupBy({
    by: ["repositoryId"],
    where: { organizationId, month },
    _sum: { seconds: true },
  });
  const others = new Map(sums.map(({ repositoryId, _sum }) => [repositoryId, _sum.seconds ?? 0]));
  const { holders, places } = await readPlaces(tx, organizationId);
  const isUnlimited = places === Infinity;
  const rows = await tx.repository.findMany({
    where: readable,
    select: { id: true, name: true, minutesCap: true, isPublic: true },
    orderBy: [{ name: "asc" }, { id: "asc" }],
  });
  function placeOf(id: string): RepositoryUsage["place"] {
    if (isUnlimited || holders.includes(id)) return "held";
    return holders.length < places ? "waiting" : "none";
  }

  const usages = rows.map(({ isPublic, ...row }): RepositoryUsage => {
    const seconds = others.get(row.id) ?? 0;
    others.delete(row.id);
    return { ...row, seconds, place: isPublic ? "public" : placeOf(row.id) };
  });
  const everyPrivate = { organizationId, isPublic: false, removedAt: null };
  return {
    readable: usages,
    placesTaken: isUnlimited ? await tx.repository.count({ where: everyPrivate }) : holders.length,
    otherSeconds: [...others.values()].reduce((sum, seconds) => sum + seconds, 0),
  };
}
