import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";
import { acceptDefaultBranch } from "./accept-commit-run.ts";
import { acceptRun } from "./accept-run.ts";
import type { Run } from "./run.ts";

/** Queues a score of the repository's latest commit. */
export async function startRun(viewer: Viewer, input: { repositoryId: string }): Promise<Run> {
  const id = input.repositoryId;
  const { run, organizationId } = await withAccess(
    viewer,
    "writer",
    { kind: "repository", id },
    async (tx, access) => ({
      ...access,
      run: await (access.repository.githubId === null
        ? acceptRun(tx, id)
        : acceptDefaultBranch(tx, access.repository)),
    }),
  );
  await dispatchSoon(organizationId);
  return run;
}
