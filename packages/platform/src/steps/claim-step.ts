import { withTenant } from "@proctor/db";
import type { StepJob } from "@proctor/queue";
import { LEASE_SECONDS, lockStep, type Attempt } from "./attempt.ts";

export interface ClaimedStep {
  attempt: Attempt;
  /** The branch and commit are there once an earlier attempt has checked them out. */
  job: { repositoryId: string; source: string; branch?: string; commit?: string };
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
    const { repositoryId, repository, branch, commitSha } = await tx.run.update({
      where: { id: step.runId },
      data: { status: "running", startedAt: new Date() },
      include: { repository: true },
    });
    return {
      attempt: { organizationId, stepId, runId: step.runId, repositoryId, number },
      job: {
        repositoryId,
        source: repository.source,
        ...(branch && commitSha ? { branch, commit: commitSha } : {}),
      },
    };
  });
}
