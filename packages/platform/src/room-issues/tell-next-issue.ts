import { withTenant, type OrganizationRow, type RoomIssueRow } from "@proctor/db";
import { hasIssues, hasStatus, isGitHubError, retryAt } from "@proctor/github";
import { openRepository } from "../commits/open-repository.ts";
import { nextTryOfWrite } from "../installations/next-try.ts";
import { makeMove } from "./make-move.ts";
import { readIssueCases } from "./next-move.ts";

/** Makes the next move of the issue that has waited longest, and returns whether there was one. It stays owed until none is left. */
export async function tellNextIssue({
  id: organizationId,
  installationId,
}: OrganizationRow): Promise<boolean> {
  const owed = await withTenant(organizationId, async (tx) => {
    const due = await tx.roomIssue.findFirst({
      where: { organizationId, dueAt: { lte: new Date() } },
      orderBy: { dueAt: "asc" },
      include: { repository: true },
    });
    return due && { ...due, all: await readIssueCases(tx, due.repository) };
  });
  if (!owed) return false;

  const { repository, repositoryId, findingId, revision, all } = owed;
  // News that came meanwhile has raised the revision, and stays owed.
  const settle = async (data: Partial<RoomIssueRow>): Promise<true> => {
    await withTenant(organizationId, (tx) =>
      tx.roomIssue.updateMany({ where: { repositoryId, findingId, revision }, data }),
    );
    return true;
  };
  const own = all.find((each) => each.findingId === findingId);
  if (!own?.move || own.needsApproval) return settle({ dueAt: null, failures: 0, problem: null });
  try {
    const reached = await openRepository(Number(installationId), Number(repository.githubId));
    if (!reached)
      return await settle({
        dueAt: null,
        problem: "The App cannot reach this repository. Check its installation on GitHub.",
      });
    // Asked first, since GitHub answers 410 both for this and for an issue that was deleted.
    if (!(await hasIssues(reached.client)))
      return await settle({
        dueAt: null,
        problem: "Issues are turned off in this repository on GitHub.",
      });
    await makeMove(reached.client, repository, own, all);
    return true;
  } catch (error) {
    if (retryAt(error)) throw error;
    const failures = owed.failures + 1;
    const dueAt = nextTryOfWrite(failures, hasStatus(error, 403, 404, 410, 422));
    const problem = isGitHubError(error)
      ? `GitHub refused: ${error.message.slice(0, 500)}`
      : "Proctor broke while telling GitHub.";
    await settle({ failures, problem, dueAt });
    throw error;
  }
}
