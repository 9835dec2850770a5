import type { Transaction } from "@proctor/db";

/** The finding that has this id, or else had it as a later fingerprint. */
export async function resolveFindingId(
  tx: Transaction,
  repositoryId: string,
  id: string,
): Promise<string | null> {
  if ((await tx.finding.count({ where: { repositoryId, id } })) > 0) return id;
  const alias = await tx.findingAlias.findFirst({ where: { repositoryId, fingerprint: id } });
  return alias?.findingId ?? null;
}
