import type { Viewer } from "../access/viewer.ts";
import { withFindings, type Selection } from "./with-findings.ts";

/** Undoes their dismissal. */
export function restoreFindings(viewer: Viewer, selection: Selection): Promise<void> {
  return withFindings(viewer, selection, async (tx, chosen) => {
    const findings = await tx.finding.updateManyAndReturn({
      select: { id: true },
      where: { ...chosen, dismissal: { not: null } },
      data: { dismissal: null, dismissalReason: null, dismissedBy: null, dismissedAt: null },
    });
    return { findings, action: "finding.restored" };
  });
}
