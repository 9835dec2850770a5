import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";
import { acceptRun } from "./accept-run.ts";
import type { Run } from "./run.ts";

/** Queues a score of the repository's latest commit. */
export async function startRun(viewer: Viewer, input: { repositoryId: string }): Promise<Run> {
  const id = input.repositoryId;
  const run = await withAccess(viewer, "writer", { kind: "repository", id }, (tx) =>
    acceptRun(tx, id),
  );
  await dispatchSoon(viewer.organizationId);
  return run;
}
