import { InvalidInputError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { acceptFollowUp } from "../follow-ups/accept-follow-up.ts";
import { runName, toRun, type Run } from "../runs/run.ts";
import { loadRun } from "../runs/with-run.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";
import { requireNone } from "../tasks/obstacles.ts";
import { readHealOffer } from "./heal-offer.ts";

/** Queues a heal of the commit of a score or a check. */
export async function startHeal(viewer: Viewer, id: string): Promise<Run> {
  const target = { kind: "commit-run", id } as const;
  const heal = await withAccess(viewer, "writer", target, async (tx, { repository }) => {
    const run = await loadRun(tx, id);
    const offer = await readHealOffer(tx, run);
    if (!offer)
      throw new InvalidInputError(
        "A heal starts from an ended run of one of the repository's branches.",
      );
    const started = await acceptFollowUp(tx, requireNone(offer.obstacles, run), "heal", {});
    await recordInRepository(tx, viewer, repository, "heal.started", `from ${runName(run)}`);
    return { ...started, repository };
  });
  await dispatchSoon(heal.organizationId);
  return toRun(heal, heal.repository);
}
