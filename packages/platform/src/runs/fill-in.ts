import type { Transaction } from "@proctor/db";
import { acceptRepeat } from "./accept-commit-run.ts";
import { acceptRun } from "./accept-run.ts";
import type { RunWithRepository } from "./with-run.ts";

/** A repository's first score is a quick sample. */
export async function isFirstLook(tx: Transaction, run: RunWithRepository): Promise<boolean> {
  if (run.origin !== "branch") return run.origin === "trial";
  const where = { repositoryId: run.repositoryId, origin: "branch", status: "succeeded" } as const;
  return (await tx.run.findFirst({ where, select: { id: true } })) === null;
}

/** Queues a run that goes on from a first look, unless a later run of the branch will. Needs the repository locked. */
export async function fillIn(tx: Transaction, run: RunWithRepository): Promise<void> {
  const { repository, repositoryId, origin, number } = run;
  if (origin !== "branch" || !repository.automatic) return;
  const later = { repositoryId, origin, number: { gt: number } };
  const ofBranch = [{ branch: run.branch }, { branch: null }];
  if ((await tx.run.count({ where: { ...later, OR: ofBranch } })) > 0) return;
  if (repository.githubId === null) await acceptRun(tx, repositoryId);
  else await acceptRepeat(tx, repository, run);
}
