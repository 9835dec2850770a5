import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { readOrganization } from "../organizations/organization.ts";
import { readAlerts } from "../usage/alerts.ts";
import { toRepository, type RepositoryDescription } from "./repository.ts";

export function describeRepository(viewer: Viewer, id: string): Promise<RepositoryDescription> {
  return withAccess(viewer, "reader", { kind: "repository", id }, async (tx, access) => {
    const { organizationId, repository, role } = access;
    const { userId } = viewer;
    const isMember =
      userId !== null && (await tx.membership.count({ where: { organizationId, userId } })) > 0;
    const organization = isMember ? await readOrganization(tx, organizationId) : null;
    const alerts = isMember ? await readAlerts(tx, organizationId, repository) : [];
    return { ...toRepository(repository), role, organization, alerts };
  });
}
