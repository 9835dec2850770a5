import type { RepositoryRow, RunRow, Transaction } from "@proctor/db";
import { InvalidInputError } from "../access/errors.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { LEFT_THE_QUEUE } from "./cancel-runs.ts";
import { UNFINISHED } from "./end-runs.ts";
import { latestRun } from "./latest-run.ts";
import { mayRunCode } from "./may-run-code.ts";
import { queueRun } from "./queue-run.ts";
import { toRun, type Run } from "./run.ts";

type Subject = Pick<RunRow, "origin" | "branch" | "commitSha"> &
  Partial<Pick<RunRow, "kind" | "position" | "pullNumber" | "baseBranch" | "fromFork">>;

/** What a pull request and a merge group get. The check is first, since it is usually over at once. */
export const KINDS_OF_A_CHANGE = ["check", "score"] as const;

/**
 * Writes a score or a check of one commit on GitHub, with its step and its check run, unless the same
 * is already under way. Needs the repository locked; the caller dispatches once that has committed.
 */
export async function acceptCommitRun(
  tx: Transaction,
  { organizationId, id: repositoryId }: RepositoryRow,
  subject: Subject,
): Promise<RunRow> {
  const { origin, branch, commitSha, kind = "score", fromFork = false } = subject;
  const { position = null, pullNumber = null, baseBranch = null } = subject;
  const same = { repositoryId, kind, origin, branch, commitSha, position, pullNumber, baseBranch };
  const underWay = await tx.run.findFirst({ where: { ...same, status: { in: UNFINISHED } } });
  if (underWay) return underWay;

  // A check starts on a fork's commit at once, since its static gates run none of it.
  const isHeld = kind === "score" && !(await mayRunCode(tx, { ...same, fromFork }));
  const latest = await latestRun(tx, repositoryId, kind);
  const run = await tx.run.create({
    data: {
      ...same,
      organizationId,
      fromFork,
      number: (latest?.number ?? 0) + 1,
      status: isHeld ? "held" : "queued",
    },
  });
  await tx.check.create({ data: { organizationId, runId: run.id, dueAt: new Date() } });
  return isHeld ? run : queueRun(tx, run);
}

/**
 * The same commit in the same place in history. Null once a pull request has moved on from it, or a
 * merge group has left the queue.
 */
export async function acceptRepeat(
  tx: Transaction,
  repository: RepositoryRow,
  run: RunRow,
): Promise<RunRow | null> {
  const { repositoryId, pullNumber: number, commitSha, baseBranch } = run;
  if (["trial", "follow_up", "upload"].includes(run.origin)) return null;
  if (run.origin === "merge_group") {
    const merged = await tx.run.count({ where: { repositoryId, commitSha, origin: "branch" } });
    if (merged > 0 || run.cancellation === LEFT_THE_QUEUE) return null;
  }
  if (number !== null) {
    const current = { isOpen: true, headSha: commitSha ?? "", baseBranch: baseBranch ?? "" };
    if ((await tx.pullRequest.count({ where: { repositoryId, number, ...current } })) === 0) {
      return null;
    }
  }
  return acceptCommitRun(tx, repository, run);
}

export async function acceptDefaultBranch(
  tx: Transaction,
  repository: RepositoryRow,
): Promise<Run> {
  await lockRepository(tx, repository.id);
  const subject = { origin: "branch", ...(await defaultTip(tx, repository)) } as const;
  return toRun(await acceptCommitRun(tx, repository, subject), repository);
}

export async function defaultTip(
  tx: Transaction,
  repository: RepositoryRow,
): Promise<{ branch: string; commitSha: string; position: number }> {
  const name = repository.defaultBranch ?? "";
  const branch = await tx.branch.findFirst({ where: { repositoryId: repository.id, name } });
  if (!branch?.headSha) throw new InvalidInputError("The default branch has no commit yet.");
  return { branch: name, commitSha: branch.headSha, position: branch.position };
}
