import type { Viewer } from "../access/viewer.ts";
import { withFindings, type Selection } from "./with-findings.ts";

/** Undoes their dismissal. */
export function restoreFindings(viewer: Viewer, selection: Selection): Promise<void> {
  return withFindings(viewer, selection, async (tx, chosen) => {
    await tx.finding.updateMany({
      where: chosen,
      data: { dismissal: null, dismissalReason: null, dismissedBy: null, dismissedAt: null },
    });
  });
}
