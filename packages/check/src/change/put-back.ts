import { cpSync, lstatSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { ignoreOwnFolder } from "@proctor/score";
import { applyPatch } from "../workspace/apply-patch.ts";
import { patchBackTo } from "../workspace/folder-workspaces.ts";
import type { Change } from "./change.ts";
import { gitEntries } from "./run-git.ts";

/**
 * Undoes uncommitted work, once every file that it wrote has been copied. Gives the copy's folder,
 * from the root. The patch is made now, so that what was edited since the check is saved too.
 */
export async function putBack({ root, baseCommit }: Change): Promise<string> {
  const patch = await patchBackTo(root, baseCommit);
  const folder = `.proctor/put-back/${new Date().toISOString().replace(/[-:.]/g, "")}`;
  mkdirSync(join(root, folder), { recursive: true });
  ignoreOwnFolder(root);
  for (const { path } of patch) {
    if (lstatSync(join(root, path), { throwIfNoEntry: false }))
      cpSync(join(root, path), join(root, folder, path), {
        recursive: true,
        verbatimSymlinks: true,
      });
  }
  applyPatch(root, patch);
  await gitEntries(root, ["reset", "--quiet"]);
  return folder;
}
