import { randomUUID } from "node:crypto";
import { withTenant, type Role } from "@proctor/db";
import { found } from "../access/errors.ts";
import { addRepository } from "../repositories/add-repository.ts";
import type { Attempt } from "../steps/attempt.ts";
import { claimStep, type ClaimedStep } from "../steps/claim-step.ts";
import { finishStep, type StepOutcome } from "../steps/finish-step.ts";
import { recordCommit, type CheckedOutCommit } from "../steps/record-commit.ts";

export interface Member {
  userId: string;
  organizationId: string;
}

/** Returns its admin. */
export async function seedOrganization(runsAtOnce = 1): Promise<Member> {
  const id = randomUUID();
  await withTenant(id, (tx) => tx.organization.create({ data: { id, name: id, runsAtOnce } }));
  return seedMember(id, "admin");
}

export function seedMember(organizationId: string, role: Role): Promise<Member> {
  return withTenant(organizationId, async (tx) => {
    const { id: userId } = await tx.user.create({ data: { name: role } });
    await tx.membership.create({ data: { organizationId, userId, role } });
    return { organizationId, userId };
  });
}

/** Does what a worker does on being handed the run's job. */
export async function claimRun(viewer: Member, runId: string): Promise<ClaimedStep | null> {
  const { organizationId } = viewer;
  const step = await withTenant(organizationId, (tx) =>
    tx.step.findFirstOrThrow({ where: { runId } }),
  );
  return claimStep({ organizationId, stepId: step.id });
}

/** Starts a run of `source` and takes it as far as its checkout. */
export async function seedRunningRun(
  viewer: Member,
  { source = "/srv/shop", ...commit }: Partial<CheckedOutCommit> & { source?: string } = {},
): Promise<Attempt> {
  const { run } = await addRepository(viewer, { organizationId: viewer.organizationId, source });
  const { attempt } = found(await claimRun(viewer, run.id));
  await recordCommit(attempt, {
    sha: "a".repeat(40),
    branch: "main",
    subject: "Add prices",
    committedAt: new Date(0),
    depth: 1,
    ...commit,
  });
  return attempt;
}

export async function seedFinishedRun(
  viewer: Member,
  outcome: StepOutcome,
  options?: Parameters<typeof seedRunningRun>[1],
): Promise<Attempt> {
  const attempt = await seedRunningRun(viewer, options);
  await finishStep(attempt, outcome);
  return attempt;
}
