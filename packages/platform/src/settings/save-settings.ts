import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { parseBranchPatterns } from "./branch-patterns.ts";
import type { Settings } from "./get-settings.ts";

export async function saveSettings(viewer: Viewer, id: string, settings: Settings): Promise<void> {
  const { automatic, scoresDrafts, comments } = settings;
  await withAccess(viewer, "admin", { kind: "repository", id }, (tx) => {
    const branchPatterns = parseBranchPatterns(settings.branchPatterns);
    const data = { automatic, scoresDrafts, comments, branchPatterns };
    return tx.repository.updateMany({ where: { id }, data });
  });
}
