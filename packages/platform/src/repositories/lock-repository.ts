import type { Transaction } from "@proctor/db";

/**
 * Serializes the numbering of a repository's runs, the writing of its findings, and its removal.
 * Locks are always taken in this order: organization, repository, run, step.
 */
export async function lockRepository(tx: Transaction, id: string): Promise<void> {
  await tx.$queryRaw`SELECT 1 FROM repositories WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
}
