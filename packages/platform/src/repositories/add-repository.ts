import type { Viewer } from "../access/viewer.ts";
import { withMembership } from "../access/with-access.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { acceptRun } from "../runs/accept-run.ts";
import type { Run } from "../runs/run.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";
import { parseSource } from "./parse-source.ts";
import { toRepository, type Repository } from "./repository.ts";
import { saveRepository } from "./save-repository.ts";

/** Adds the repository, or finds it if it is already there, and queues a run of it. */
export async function addRepository(
  viewer: Viewer,
  { organizationId, ...input }: { organizationId: string; source: string },
): Promise<{ repository: Repository; run: Run; created: boolean }> {
  const added = await withMembership(viewer, "admin", organizationId, async (tx) => {
    const source = parseSource(input.source);
    const { repository, created, moved } = await saveRepository(tx, organizationId, source);
    if (created || moved) {
      const action = created ? "repository.added" : "repository.source_changed";
      await recordInRepository(tx, viewer, repository, action, repository.source);
    }
    const run = await acceptRun(tx, repository.id);
    return { repository: toRepository(repository), run, created };
  });
  await dispatchSoon(organizationId);
  return added;
}
