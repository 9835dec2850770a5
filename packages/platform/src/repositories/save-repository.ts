import type { RepositoryRow, Transaction } from "@proctor/db";
import type { ParsedSource } from "./parse-source.ts";

/** The latest spelling wins, so that a URL that cannot be cloned can be replaced by one that can. */
export async function saveRepository(
  tx: Transaction,
  organizationId: string,
  { source, key: sourceKey, name }: ParsedSource,
): Promise<{ repository: RepositoryRow; created: boolean; moved: boolean }> {
  const { count } = await tx.repository.createMany({
    data: { organizationId, sourceKey, source, name },
    skipDuplicates: true,
  });
  const where = { organizationId_sourceKey: { organizationId, sourceKey } };
  const before = await tx.repository.findUnique({ where });
  const repository = await tx.repository.update({ where, data: { source } });
  return { repository, created: count === 1, moved: before?.source !== source };
}
