import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { recordInRepository } from "../audit/record-event.ts";

export function removeRegistry(viewer: Viewer, id: string, url: string): Promise<void> {
  return withAccess(viewer, "admin", { kind: "repository", id }, async (tx, { repository }) => {
    const { count } = await tx.registry.deleteMany({ where: { repositoryId: id, url } });
    if (count > 0) await recordInRepository(tx, viewer, repository, "registry.removed", url);
  });
}
