import { forgetPlans } from "@proctor/db";
import { InvalidInputError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { cancelRuns } from "../runs/cancel-runs.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";
import { lockRepository } from "./lock-repository.ts";

/** Takes its runs, reports, findings and shares with it. A worker on it stops at its next write. */
export async function removeRepository(viewer: Viewer, id: string): Promise<void> {
  const organizationId = await withAccess(
    viewer,
    "admin",
    { kind: "repository", id },
    async (tx, access) => {
      if (access.repository.githubId !== null) {
        throw new InvalidInputError("Remove it from the App's installation on GitHub.");
      }
      await lockRepository(tx, id);
      await cancelRuns(tx, { repositoryId: id }, "The repository was removed.");
      await forgetPlans(tx);
      await tx.repository.deleteMany({ where: { id } });
      await recordInRepository(tx, viewer, access.repository, "repository.removed");
      return access.organizationId;
    },
  );
  await dispatchSoon(organizationId);
}
