import { z } from "zod";
import { found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withMembership } from "../access/with-access.ts";
import { recordToken } from "./record-token.ts";

/** Its owner may, and so may the organization's admins. */
export function revokeToken(viewer: Viewer, organizationId: string, id: string): Promise<void> {
  return withMembership(viewer, "reader", organizationId, async (tx, { role }) => {
    const where = {
      id: found(z.guid().safeParse(id).data),
      organizationId,
      ...(role !== "admin" && { userId: found(viewer.userId) }),
    };
    const token = found(await tx.apiToken.findFirst({ where }));
    const { count } = await tx.apiToken.deleteMany({ where });
    if (count > 0) await recordToken(tx, viewer, "token.revoked", token);
  });
}
