import { withTenant } from "@proctor/db";
import { NotFoundError } from "../access/errors.ts";
import { isProduction } from "../operations/production.ts";

/** Local mode has one user in one organization. Fixed ids find them with no tenant to start from. */
const LOCAL = {
  userId: "00000000-0000-4000-8000-000000000001",
  organizationId: "00000000-0000-4000-8000-000000000002",
};

/** Creates them on first use. The caller must already have checked the local session. */
export async function localViewer(): Promise<{ userId: string; organizationId: string }> {
  if (isProduction()) throw new NotFoundError();
  const { userId, organizationId } = LOCAL;
  await withTenant(organizationId, async (tx) => {
    if ((await tx.membership.count({ where: LOCAL })) > 0) return;
    const skipDuplicates = true;
    await tx.user.createMany({ data: { id: userId, name: "Local user" }, skipDuplicates });
    await tx.organization.createMany({
      data: { id: organizationId, name: "Local" },
      skipDuplicates,
    });
    await tx.membership.createMany({ data: { ...LOCAL, role: "admin" }, skipDuplicates });
  });
  return { ...LOCAL };
}
