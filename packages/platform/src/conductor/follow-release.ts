import { withTenant } from "@proctor/db";
import { getReleasedCommit } from "@proctor/github";
import type { OpenRepository } from "../commits/open-repository.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { readConductor } from "./settings.ts";
import { startAutomatically } from "./start-automatically.ts";

/** Runs rooms on a published release's commit, once. */
export async function followRelease(
  { repository, client }: OpenRepository,
  releaseId: number,
): Promise<void> {
  const { organizationId, id: repositoryId } = repository;
  const { settings } = await withTenant(organizationId, (tx) => readConductor(tx, repositoryId));
  const commitSha = settings.onRelease ? await getReleasedCommit(client, releaseId) : null;
  if (commitSha === null) return;
  await withTenant(organizationId, async (tx) => {
    await lockRepository(tx, repositoryId);
    if ((await tx.roomRun.count({ where: { releaseId, run: { repositoryId } } })) > 0) return;
    const input = { picks: settings.scenarios };
    await startAutomatically(tx, repository, { trigger: "release", releaseId, commitSha, input });
  });
}
