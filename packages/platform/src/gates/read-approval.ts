import { BEHAVIOUR_CHANGED } from "@proctor/core";
import { withTenant, type RunRow } from "@proctor/db";
import { findApprover } from "@proctor/github";
import { recordInRepository } from "../audit/record-event.ts";
import type { OpenRepository } from "../commits/open-repository.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { readCheckResult } from "./check-result.ts";
import { rejudge } from "./rejudge.ts";

/** Agrees with GitHub on who has approved a check's commit. It asks only where a changed behaviour needs that. */
export async function readApproval(
  { repository, client }: OpenRepository,
  check: RunRow,
): Promise<void> {
  const { organizationId, repositoryId, id, pullNumber: number, commitSha: sha } = check;
  if (number === null || sha === null) return;
  const pull = await withTenant(organizationId, async (tx) => {
    const findings = (await readCheckResult(tx, check))?.report.findings ?? [];
    if (!findings.some(({ rule, blocking }) => blocking && rule === BEHAVIOUR_CHANGED)) return null;
    return tx.pullRequest.findFirst({
      where: { repositoryId, number, isOpen: true, headSha: sha },
    });
  });
  if (!pull) return;
  const authorId = pull.authorId === null ? null : Number(pull.authorId);
  const approvedBy = await findApprover(client, { number, sha, authorId });
  if (approvedBy === check.approvedBy) return;

  await withTenant(organizationId, async (tx) => {
    await lockRepository(tx, repositoryId);
    await tx.run.update({ where: { id }, data: { approvedBy } });
    await rejudge(tx, check);
    const action = approvedBy ? "behaviour_change.approved" : "behaviour_change.unapproved";
    const detail = `pull request ${number}, commit ${sha}`;
    await recordInRepository(tx, approvedBy ?? "GitHub", repository, action, detail);
  });
}
