import type { RepositoryRow, Transaction } from "@proctor/db";
import type { RemoteRepository } from "@proctor/github";
import { cancelRuns } from "../runs/cancel-runs.ts";

/** What GitHub has just said of a repository, as its columns. */
export function remoteColumns(remote: RemoteRepository) {
  const { fullName: name, cloneUrl: source, url, defaultBranch, isPublic } = remote;
  return { name, source, url, defaultBranch, isPublic, removedAt: null };
}

/**
 * Makes these the organization's repositories, and hides any other. Returns GitHub's ids of those
 * that have something new to score: added, restored or with another default branch.
 */
export async function storeRepositories(
  tx: Transaction,
  organizationId: string,
  remotes: RemoteRepository[],
): Promise<number[]> {
  const rows = await tx.repository.findMany({ where: { organizationId } });
  const unlisted = new Map(rows.map((row) => [Number(row.githubId), row]));
  const changed: number[] = [];
  // A list that shifts between its pages can name a repository twice.
  for (const remote of new Map(remotes.map((each) => [each.id, each])).values()) {
    const row = unlisted.get(remote.id);
    unlisted.delete(remote.id);
    const data = remoteColumns(remote);
    if (!row) {
      const keys = { organizationId, githubId: remote.id, sourceKey: `github:${remote.id}` };
      await tx.repository.create({ data: { ...keys, ...data } });
    } else if (differs(row, data)) await tx.repository.update({ where: { id: row.id }, data });
    if (!row || row.removedAt || row.defaultBranch !== data.defaultBranch) changed.push(remote.id);
  }

  const now = new Date();
  const lost = [...unlisted.values()].filter(({ removedAt }) => !removedAt).map(({ id }) => id);
  await tx.repository.updateMany({ where: { id: { in: lost } }, data: { removedAt: now } });
  await tx.repository.updateMany({
    where: { organizationId, removedAt: null },
    data: { confirmedAt: now },
  });
  await cancelRuns(tx, { repositoryId: { in: lost } }, "The App lost access to the repository.");
  return changed;
}

function differs(row: RepositoryRow, data: ReturnType<typeof remoteColumns>): boolean {
  return (Object.keys(data) as (keyof typeof data)[]).some((key) => row[key] !== data[key]);
}
