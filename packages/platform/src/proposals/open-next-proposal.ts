import { readBlob, withTenant, type OrganizationRow, type ProposalRow } from "@proctor/db";
import { hasStatus, isGitHubError, proposeCommits, retryAt } from "@proctor/github";
import { found } from "../access/errors.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { openRepository } from "../commits/open-repository.ts";
import { nextTryOfWrite } from "../installations/next-try.ts";
import { runName } from "../runs/run.ts";
import type { RunWithRepository } from "../runs/with-run.ts";
import type { ProposalContent } from "./propose.ts";

type Outcome = { pullNumber: number } | { problem: string };

/** Opens the oldest pull request that GitHub is owed, and returns whether there was one. */
export async function openNextProposal(organization: OrganizationRow): Promise<boolean> {
  const organizationId = organization.id;
  const proposal = await withTenant(organizationId, (tx) =>
    tx.proposal.findFirst({
      where: { organizationId, dueAt: { lte: new Date() } },
      orderBy: { dueAt: "asc" },
      include: { run: { include: { repository: true } } },
    }),
  );
  if (!proposal) return false;

  const { run } = proposal;
  const where = { runId: run.id, pullNumber: null };
  try {
    const outcome = await open(proposal, run, Number(organization.installationId));
    await withTenant(organizationId, async (tx) => {
      const data = { dueAt: null, problem: null, ...outcome };
      const { count } = await tx.proposal.updateMany({ where, data });
      if (count === 0 || "problem" in outcome) return;
      const detail = `pull request ${outcome.pullNumber}, from ${runName(run)}`;
      await recordInRepository(tx, "Proctor", run.repository, "pull_request.opened", detail);
    });
    return true;
  } catch (error) {
    if (retryAt(error)) throw error;
    const failures = proposal.failures + 1;
    const dueAt = nextTryOfWrite(failures, hasStatus(error, 403, 404, 422));
    const problem = isGitHubError(error)
      ? `GitHub did not open it: ${error.message.slice(0, 500)}`
      : "Proctor broke while opening it.";
    const data = { failures, problem, dueAt };
    await withTenant(organizationId, (tx) => tx.proposal.updateMany({ where, data }));
    throw error;
  }
}

async function open(
  { contentHash }: ProposalRow,
  run: RunWithRepository,
  installationId: number,
): Promise<Outcome> {
  const reached = await openRepository(installationId, Number(run.repository.githubId));
  if (!reached)
    return { problem: "The App cannot reach this repository. Check its installation on GitHub." };
  const content = await withTenant(run.organizationId, (tx) =>
    readBlob<ProposalContent>(tx, run, contentHash),
  );
  const pullNumber = await proposeCommits(reached.client, {
    ...content,
    base: found(run.branch),
    parent: found(run.commitSha),
    branch: `proctor/${run.kind}-${run.number}-${run.id.slice(-8)}`,
  });
  return pullNumber === "no-base"
    ? { problem: `The branch ${run.branch} no longer exists.` }
    : { pullNumber };
}
