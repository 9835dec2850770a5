import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";
import { releaseRun } from "./release-run.ts";
import { loadRun } from "./with-run.ts";

/** Lets the runs of a fork's commit start. */
export async function approveRun(viewer: Viewer, id: string): Promise<void> {
  const organizationId = await withAccess(
    viewer,
    "writer",
    { kind: "commit-run", id },
    async (tx) => {
      const run = await loadRun(tx, id);
      await releaseRun(tx, run, viewer);
      return run.organizationId;
    },
  );
  await dispatchSoon(organizationId);
}
