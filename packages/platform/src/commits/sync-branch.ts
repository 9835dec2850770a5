import { withTenant, type RepositoryRow, type Transaction } from "@proctor/db";
import { queueEntryOf } from "@proctor/github";
import picomatch from "picomatch";
import { lockRepository } from "../repositories/lock-repository.ts";
import { KINDS_OF_A_CHANGE, acceptCommitRun } from "../runs/accept-commit-run.ts";
import { LEFT_THE_QUEUE, STANDING, cancelRuns } from "../runs/cancel-runs.ts";
import type { OpenRepository } from "./open-repository.ts";

/** `readHead` gives null for a branch that is gone. It is not called for one that is not scored. */
export async function syncBranch(
  open: OpenRepository,
  name: string,
  readHead: () => Promise<string | null> | string | null,
): Promise<void> {
  const { repository } = open;
  const baseBranch = queueEntryOf(name)?.baseBranch ?? null;
  if (baseBranch === null && !isScored(repository, name)) return;
  const headSha = await readHead();
  await withTenant(repository.organizationId, async (tx) => {
    await lockRepository(tx, repository.id);
    if (baseBranch === null) await storeBranch(tx, open, name, headSha);
    else await storeMergeGroup(tx, open, { branch: name, baseBranch }, headSha);
  });
}

function isScored({ defaultBranch, branchPatterns }: RepositoryRow, name: string): boolean {
  return name === defaultBranch || picomatch.isMatch(name, branchPatterns, { dot: true });
}

async function storeBranch(
  tx: Transaction,
  { repository, startsRuns }: OpenRepository,
  name: string,
  headSha: string | null,
): Promise<void> {
  const key = { organizationId: repository.organizationId, repositoryId: repository.id, name };
  const where = { organizationId_repositoryId_name: key };
  const before = await tx.branch.findUnique({ where });
  if (!before && headSha === null) return;
  const position = (before?.position ?? 0) + (before?.headSha === headSha ? 0 : 1);
  const update = { headSha, position };
  await tx.branch.upsert({ where, create: { ...key, ...update }, update });

  const onBranch = { repositoryId: repository.id, origin: "branch", branch: name } as const;
  if (headSha === null) return cancelRuns(tx, onBranch, "The branch was deleted.");
  if (!startsRuns) return;
  const runs = await tx.run.count({
    where: { ...onBranch, position, ...STANDING },
  });
  if (runs === 0)
    await acceptCommitRun(tx, repository, { ...onBranch, commitSha: headSha, position });
}

async function storeMergeGroup(
  tx: Transaction,
  { repository, startsRuns }: OpenRepository,
  group: { branch: string; baseBranch: string },
  commitSha: string | null,
): Promise<void> {
  const ofGroup = { repositoryId: repository.id, origin: "merge_group", ...group } as const;
  const others = commitSha === null ? ofGroup : { ...ofGroup, commitSha: { not: commitSha } };
  await cancelRuns(tx, others, LEFT_THE_QUEUE);
  if (commitSha === null || !startsRuns) return;
  for (const kind of KINDS_OF_A_CHANGE) {
    const subject = { ...ofGroup, kind, commitSha };
    const runs = await tx.run.count({ where: { ...subject, ...STANDING } });
    if (runs === 0) await acceptCommitRun(tx, repository, subject);
  }
}
