import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { toShare, type Share } from "./share.ts";

/** Newest first. Seeing a token is as good as making one, so it takes the same role. */
export function listShares(viewer: Viewer, runId: string): Promise<Share[]> {
  return withAccess(viewer, "writer", { kind: "run", id: runId }, async (tx) => {
    const rows = await tx.share.findMany({
      where: { runId },
      orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    });
    return rows.map(toShare);
  });
}
