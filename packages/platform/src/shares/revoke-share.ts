import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";

export async function revokeShare(viewer: Viewer, id: string): Promise<void> {
  await withAccess(viewer, "writer", { kind: "share", id }, (tx) =>
    tx.share.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: new Date() } }),
  );
}
