import { forgetPlans } from "@proctor/db";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";

/** Takes its runs, reports, findings and shares with it. A worker on it stops at its next write. */
export async function removeRepository(viewer: Viewer, id: string): Promise<void> {
  await withAccess(viewer, "admin", { kind: "repository", id }, async (tx) => {
    await forgetPlans(tx);
    await tx.repository.deleteMany({ where: { id } });
  });
  await dispatchSoon(viewer.organizationId);
}
