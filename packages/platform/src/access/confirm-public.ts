import { withTenant } from "@proctor/db";
import { getRepository, inRepository } from "@proctor/github";
import { requireApp } from "../app/stored-app.ts";
import { sharingCalls } from "./freshness.ts";

/** Asks GitHub whether a repository is still public, since the webhook that says not may be lost. */
export function confirmPublic(organizationId: string, repositoryId: string): Promise<void> {
  return confirmOnce(`${organizationId} ${repositoryId}`);
}

const confirmOnce = sharingCalls(async (ids) => {
  const [organizationId = "", id = ""] = ids.split(" ");
  const confirmedAt = new Date();
  const repository = await withTenant(organizationId, (tx) =>
    tx.repository.findUnique({ where: { id }, include: { organization: true } }),
  );
  if (!repository) return;
  const { installationId, githubId: ownerId } = repository.organization;
  const installation = await (await requireApp()).client.inInstallation(Number(installationId));
  const remote = await getRepository(inRepository(installation, repository.name));
  const isSame = remote?.id === Number(repository.githubId) && remote.ownerId === Number(ownerId);
  const data = { isPublic: isSame && remote.isPublic, confirmedAt };
  await withTenant(organizationId, (tx) => tx.repository.updateMany({ where: { id }, data }));
});
