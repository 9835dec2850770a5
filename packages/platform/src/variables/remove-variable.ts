import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { recordInRepository } from "../audit/record-event.ts";

export function removeVariable(viewer: Viewer, id: string, name: string): Promise<void> {
  return withAccess(viewer, "admin", { kind: "repository", id }, async (tx, { repository }) => {
    const { count } = await tx.testVariable.deleteMany({ where: { repositoryId: id, name } });
    if (count > 0) await recordInRepository(tx, viewer, repository, "variable.removed", name);
  });
}
