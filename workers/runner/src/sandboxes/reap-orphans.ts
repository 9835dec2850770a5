import { removeAbandonedWorkspaces } from "../execute/workspace.ts";
import { trimDependencyCaches } from "../prepare/cache/cache-store.ts";
import type { Sandboxes } from "./sandboxes.ts";

/** Removes what dead or frozen workers left on this machine, and caches past their age or cap. */
export async function reapOrphans(sandboxes: Sandboxes): Promise<void> {
  await removeAbandonedWorkspaces(sandboxes);
  await trimDependencyCaches(sandboxes);
  await sandboxes.containers?.reap();
}
