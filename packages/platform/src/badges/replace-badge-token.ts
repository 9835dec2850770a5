import { randomBytes } from "node:crypto";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { recordInRepository } from "../audit/record-event.ts";

/** Makes a token for the repository's badge, and so ends any that it had. */
export function replaceBadgeToken(viewer: Viewer, id: string): Promise<string> {
  return withAccess(viewer, "admin", { kind: "repository", id }, async (tx, { repository }) => {
    const badgeToken = randomBytes(24).toString("hex");
    await tx.repository.updateMany({ where: { id }, data: { badgeToken } });
    const action = repository.badgeToken ? "badge_token.replaced" : "badge_token.created";
    await recordInRepository(tx, viewer, repository, action);
    return badgeToken;
  });
}
