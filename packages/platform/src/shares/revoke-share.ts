import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { recordShare } from "./record-share.ts";

export async function revokeShare(viewer: Viewer, id: string): Promise<void> {
  await withAccess(viewer, "writer", { kind: "share", id }, async (tx, { repository }) => {
    const [share] = await tx.share.updateManyAndReturn({
      where: { id, revokedAt: null },
      data: { revokedAt: new Date() },
    });
    if (share) await recordShare(tx, viewer, repository, "share.revoked", share);
  });
}
