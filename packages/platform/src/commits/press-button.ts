import { withTenant } from "@proctor/db";
import { mayWrite, type Hint } from "@proctor/github";
import { externalIdOf } from "../checks/check-identity.ts";
import { APPROVE } from "../checks/wording/check-content.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { acceptRepeat } from "../runs/accept-commit-run.ts";
import { releaseRun } from "../runs/release-run.ts";
import type { OpenRepository } from "./open-repository.ts";

/** Approves the held run whose check was pressed, or repeats runs that have ended. */
export async function pressButton(
  { repository, client }: OpenRepository,
  { sha, externalId, sender, action }: Extract<Hint, { kind: "button" }>,
): Promise<void> {
  if (!(await mayWrite(client, sender))) return;
  await withTenant(repository.organizationId, async (tx) => {
    await lockRepository(tx, repository.id);
    const runs = await tx.run.findMany({
      where: { repositoryId: repository.id, origin: { not: "follow_up" }, commitSha: sha },
      orderBy: { number: "asc" },
    });
    // Running a whole suite again repeats the newest run for each purpose, and approves nothing.
    const pressed =
      externalId === null
        ? [
            ...new Map(
              runs.map((run) => [`${run.kind} ${run.origin} ${run.pullNumber}`, run]),
            ).values(),
          ]
        : runs.filter((run) => externalIdOf(run) === externalId);
    for (const run of pressed) {
      const approves = run.kind === "check" ? action === APPROVE.identifier : run.status === "held";
      if (!approves) await acceptRepeat(tx, repository, run);
      else if (externalId !== null) await releaseRun(tx, { ...run, repository }, sender);
    }
  });
}
