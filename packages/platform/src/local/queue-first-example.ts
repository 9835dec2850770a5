import { withMembership } from "../access/with-access.ts";
import { isProduction } from "../operations/production.ts";
import { parseSource } from "../repositories/parse-source.ts";
import { saveRepository } from "../repositories/save-repository.ts";
import { acceptRun } from "../runs/accept-run.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";
import { localViewer } from "./local-viewer.ts";

/** Gives a new installation something true to look at. Once ever: a removed example stays away. */
export async function queueFirstExample(): Promise<void> {
  if (isProduction()) return;
  const viewer = await localViewer();
  const { organizationId } = viewer;
  await withMembership(viewer, "admin", organizationId, async (tx) => {
    const { count } = await tx.organization.updateMany({
      where: { id: organizationId, exampleQueuedAt: null },
      data: { exampleQueuedAt: new Date() },
    });
    if (count === 0) return;
    const saved = await saveRepository(tx, organizationId, parseSource("example:python"));
    if (saved.created) await acceptRun(tx, saved.repository.id);
  });
  await dispatchSoon(organizationId);
}
