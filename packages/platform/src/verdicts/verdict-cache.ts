import { cacheOwner } from "@proctor/core";
import { pack, unpack, type Transaction } from "@proctor/db";
import { readChange } from "../runs/read-change.ts";
import type { RunWithRepository } from "../runs/with-run.ts";

/** The scorer's own cache file. Each line says what it rests on in the checkout. */
export interface Verdicts {
  /** A digest of all else that they rest on. */
  conditions: string;
  lines: string;
}

/** Compressed. That is about 400,000 faults. */
const MOST_BYTES_IN_A_REPOSITORY = 32 * 1024 * 1024;
const MOST_IN_A_REPOSITORY = 10;

/**
 * The run's own branch's verdicts, or else the default branch's. A change that can be blocked reads
 * only those, since its earlier commits could have written its own.
 */
export async function findVerdicts(
  tx: Transaction,
  run: RunWithRepository,
  conditions: string,
): Promise<string | undefined> {
  const { repositoryId, repository } = run;
  const own = (await readChange(tx, run))?.blocks ? null : cacheOwner(run);
  for (const owner of new Set([own, repository.defaultBranch])) {
    const cache =
      owner && (await tx.verdictCache.findFirst({ where: { repositoryId, owner, conditions } }));
    if (cache) return unpack(cache.content);
  }
  return undefined;
}

/** Past a repository's cap the oldest caches go, and the default branch's last. */
export async function keepVerdicts(
  tx: Transaction,
  run: RunWithRepository,
  { conditions, lines }: Verdicts,
): Promise<void> {
  const { organizationId, repositoryId, repository } = run;
  const key = { organizationId, repositoryId, owner: cacheOwner(run) };
  const update = { conditions, content: await pack(lines), updatedAt: new Date() };
  await tx.verdictCache.upsert({
    where: { organizationId_repositoryId_owner: key },
    create: { ...key, ...update },
    update,
    select: { owner: true },
  });
  await tx.$executeRaw`
    DELETE FROM verdict_caches WHERE repository_id = ${repositoryId}::uuid AND owner IN (
      SELECT owner FROM (
        SELECT owner, count(*) OVER kept AS caches, sum(length(content)) OVER kept AS bytes
        FROM verdict_caches WHERE repository_id = ${repositoryId}::uuid
        WINDOW kept AS (ORDER BY owner = ${repository.defaultBranch ?? ""} DESC, updated_at DESC, owner)
      ) ranked WHERE caches > ${MOST_IN_A_REPOSITORY} OR bytes > ${MOST_BYTES_IN_A_REPOSITORY})`;
}
