import { withTenant } from "@proctor/db";
import type { StepJob } from "@proctor/queue";
import { oweCheck } from "../checks/owe-check.ts";
import { LEASE_SECONDS, lockStep, type Attempt } from "./attempt.ts";

export interface ClaimedStep {
  attempt: Attempt;
  job: {
    repositoryId: string;
    source: string;
    /** Known from the start on GitHub, and else once an earlier attempt has checked them out. */
    branch?: string;
    commit?: string;
    /** Needs `checkoutToken`. */
    onGitHub?: true;
    pullNumber?: number;
    /** Only what changed since this branch is scored. */
    baseBranch?: string;
  };
}

/** Null when the step is not owed: a job delivered twice, or one whose run is gone. */
export function claimStep({ organizationId, stepId }: StepJob): Promise<ClaimedStep | null> {
  return withTenant(organizationId, async (tx) => {
    const step = await lockStep(tx, stepId);
    if (step?.status !== "admitted") return null;

    const number = step.attempt + 1;
    await tx.$executeRaw`
      UPDATE steps SET status = 'running', attempt = ${number},
        lease_ends_at = clock_timestamp() + make_interval(secs => ${LEASE_SECONDS})
      WHERE id = ${stepId}::uuid`;
    const { repositoryId, repository, branch, commitSha, pullNumber, baseBranch } =
      await tx.run.update({
        where: { id: step.runId },
        data: { status: "running", startedAt: new Date() },
        include: { repository: true },
      });
    await oweCheck(tx, step.runId);
    return {
      attempt: { organizationId, stepId, runId: step.runId, repositoryId, number },
      job: {
        repositoryId,
        source: repository.source,
        ...(branch && commitSha ? { branch, commit: commitSha } : {}),
        ...(repository.githubId === null ? {} : { onGitHub: true }),
        ...(pullNumber === null ? {} : { pullNumber }),
        ...(baseBranch === null ? {} : { baseBranch }),
      },
    };
  });
}
