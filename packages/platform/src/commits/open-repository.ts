import { withTenant, type RepositoryRow } from "@proctor/db";
import { getRepository, hasStatus, inRepository, type RepositoryClient } from "@proctor/github";
import { requireApp } from "../app/stored-app.ts";
import { installedOrganization } from "../installations/installed-organization.ts";
import { remoteColumns } from "../installations/store-repositories.ts";
import { syncInstallation } from "../installations/sync-installation.ts";

export interface OpenRepository {
  repository: RepositoryRow;
  client: RepositoryClient;
  /** Whether a new commit gets a run without anyone asking. */
  startsRuns: boolean;
}

/**
 * A repository under the name that it has now. Null when the installation does not hold it. An
 * event can come before the one that adds its repository, or after one that was lost.
 */
export async function openRepository(
  installationId: number,
  githubId: number,
): Promise<OpenRepository | null> {
  const open = await openKnown(installationId, githubId).catch((error: unknown) => {
    // No token is given for an installation that was suspended or deleted.
    if (hasStatus(error, 403, 404)) return null;
    throw error;
  });
  if (open) return open;
  await syncInstallation(installationId);
  return openKnown(installationId, githubId);
}

async function openKnown(installationId: number, githubId: number): Promise<OpenRepository | null> {
  const organization = await installedOrganization(installationId);
  if (organization?.installationState !== "active") return null;
  const organizationId = organization.id;
  const row = await withTenant(organizationId, (tx) =>
    tx.repository.findFirst({ where: { organizationId, githubId, removedAt: null } }),
  );
  if (!row) return null;

  const installation = await (await requireApp()).client.inInstallation(installationId);
  const confirmedAt = new Date();
  const remote = await getRepository(inRepository(installation, row.name));
  if (remote?.id !== githubId || remote.ownerId !== Number(organization.githubId)) return null;
  // Another default branch is left for `syncInstallation`, which has it scored.
  if (remote.defaultBranch !== row.defaultBranch) return null;
  const data = { ...remoteColumns(remote), confirmedAt };
  const repository = await withTenant(organizationId, (tx) =>
    tx.repository.update({ where: { id: row.id }, data }),
  );
  return {
    repository,
    client: inRepository(installation, repository.name),
    // An archived repository takes no checks.
    startsRuns: repository.automatic && !remote.archived,
  };
}
