import { organizationOfInstallation, withTenant, type OrganizationRow } from "@proctor/db";

/** The organization whose latest installation this is, even if it has been deleted. */
export async function installedOrganization(
  installationId: number,
): Promise<OrganizationRow | null> {
  const id = await organizationOfInstallation(installationId);
  return id === null ? null : withTenant(id, (tx) => tx.organization.findUnique({ where: { id } }));
}
