import { isProposable, type ProposedCommit } from "@proctor/core";
import { toBlob, writeBlobs, type Transaction } from "@proctor/db";
import { InvalidInputError } from "../access/errors.ts";
import { loadScoredRun } from "../follow-ups/follow-up.ts";
import type { RunWithRepository } from "../runs/with-run.ts";

export interface ProposalContent {
  title: string;
  /** Markdown, which whoever reads the repository on GitHub will see. */
  body: string;
  commits: ProposedCommit[];
}

/**
 * Keeps a follow-up's commits as a patch, and owes GitHub a pull request of them where there can be
 * one. A run has one proposal, so a second call changes nothing. The caller dispatches afterwards.
 */
export async function propose(
  tx: Transaction,
  run: RunWithRepository,
  content: ProposalContent,
): Promise<void> {
  const commits = content.commits
    .map((commit) => ({ ...commit, files: commit.files.filter((it) => it.before !== it.after) }))
    .filter(({ files }) => files.length > 0);
  if (commits.length === 0) throw new InvalidInputError("There is no change to propose.");
  const stray = commits.flatMap(({ files }) => files).find(({ path }) => !isProposable(path));
  if (stray) throw new InvalidInputError(`Proctor does not propose changes to ${stray.path}.`);

  const blob = toBlob({ ...content, commits });
  await writeBlobs(tx, run, [blob]);
  const { organizationId, id: runId } = run;
  const dueAt = (await takesPullRequests(tx, run)) ? new Date() : null;
  await tx.proposal.createMany({
    data: { organizationId, runId, contentHash: blob.hash, dueAt },
    skipDuplicates: true,
  });
}

/** Its branch is the pull request's base, so that has to be one of the repository's own on GitHub. */
export async function takesPullRequests(tx: Transaction, run: RunWithRepository): Promise<boolean> {
  if (run.repository.githubId === null || run.fromFork) return false;
  return (run.scoredRunId ? await loadScoredRun(tx, run) : run).origin !== "merge_group";
}
