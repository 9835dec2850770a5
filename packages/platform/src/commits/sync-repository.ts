import { withTenant } from "@proctor/db";
import { getPullRequest, listBranchHeads, listOpenPullRequests } from "@proctor/github";
import { resumeChecks } from "../checks/owe-check.ts";
import { UNFINISHED } from "../runs/end-runs.ts";
import type { OpenRepository } from "./open-repository.ts";
import { syncBranch } from "./sync-branch.ts";
import { syncPullRequest } from "./sync-pull-request.ts";

/** Makes every branch, merge group and pull request of a repository agree with GitHub. */
export async function syncRepository(open: OpenRepository): Promise<void> {
  const { organizationId, id } = open.repository;
  await withTenant(organizationId, (tx) => resumeChecks(tx, id));
  await syncBranches(open);
  await syncPullRequests(open);
}

async function syncBranches(open: OpenRepository): Promise<void> {
  const { organizationId, id: repositoryId, defaultBranch } = open.repository;
  const heads = await listBranchHeads(open.client);
  const known = await withTenant(organizationId, async (tx) => {
    const branches = await tx.branch.findMany({ where: { repositoryId, headSha: { not: null } } });
    const groups = await tx.run.findMany({
      where: { repositoryId, origin: "merge_group", status: { in: UNFINISHED } },
    });
    return [...branches.map(({ name }) => name), ...groups.flatMap(({ branch }) => branch ?? [])];
  });
  // The default branch goes first, so that its run is the repository's first.
  for (const name of new Set([defaultBranch ?? "", ...heads.keys(), ...known])) {
    await syncBranch(open, name, () => heads.get(name) ?? null);
  }
}

async function syncPullRequests(open: OpenRepository): Promise<void> {
  const { organizationId, id: repositoryId, createdAt } = open.repository;
  const remotes = await listOpenPullRequests(open.client);
  const known = await withTenant(organizationId, (tx) =>
    tx.pullRequest.findMany({ where: { repositoryId, isOpen: true } }),
  );
  const unlisted = new Set(known.map(({ number }) => number));
  // GitHub's times are whole seconds.
  const addedAt = Math.floor(createdAt.getTime() / 1000) * 1000;
  for (const remote of remotes) {
    // Installing must not start a run for each pull request that has lain open for years.
    const isLive = unlisted.delete(remote.number) || remote.updatedAt.getTime() >= addedAt;
    if (isLive) await syncPullRequest(open, remote);
  }
  for (const number of unlisted) {
    const remote = await getPullRequest(open.client, number);
    if (remote) await syncPullRequest(open, remote);
  }
}
