import { InvalidInputError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";
import { acceptRepeat } from "./accept-commit-run.ts";
import { acceptRun } from "./accept-run.ts";
import { toRun, type Run } from "./run.ts";
import { loadRun } from "./with-run.ts";

/** Scores or checks the run's commit again on GitHub, and scores the latest commit of any other repository. */
export async function repeatRun(viewer: Viewer, id: string): Promise<Run> {
  const { run, organizationId } = await withAccess(
    viewer,
    "writer",
    { kind: "commit-run", id },
    async (tx, { organizationId: owner, repository }) => {
      const { origin } = await loadRun(tx, id);
      if (origin === "trial") throw new InvalidInputError("Try a draft again on the set-up page.");
      if (origin === "upload") throw new InvalidInputError("Score it again where it was made.");
      if (repository.githubId === null) {
        return { organizationId: owner, run: await acceptRun(tx, repository.id) };
      }
      await lockRepository(tx, repository.id);
      const repeat = await acceptRepeat(tx, repository, await loadRun(tx, id));
      if (!repeat) throw new InvalidInputError("The pull request has closed or changed since.");
      return { organizationId: owner, run: toRun(repeat, repository) };
    },
  );
  await dispatchSoon(organizationId);
  return run;
}
