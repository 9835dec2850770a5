import type { Transaction } from "@proctor/db";
import type { RemotePullRequest } from "@proctor/github";
import { storedIdOf } from "./check-result.ts";
import { latestCheck } from "./latest-check.ts";
import { readJudgement } from "./read-judgement.ts";

/**
 * For when a pull request closes or opens again. Closed unmerged, its findings are gone. Merged, they
 * stay open, and an approval, which was of one commit, now holds for good.
 */
export async function followPullRequest(
  tx: Transaction,
  repositoryId: string,
  { number: pullNumber, isOpen, isMerged, headSha }: RemotePullRequest,
): Promise<void> {
  const check = await latestCheck(tx, { repositoryId, pullNumber });
  if (!check) return;
  const ofPull = { repositoryId, openedRun: { kind: "check", repositoryId, pullNumber } } as const;
  if (isOpen) {
    const data = { closedRunId: null, goneReason: null };
    await tx.findingSpan.updateMany({ where: { ...ofPull, goneReason: "abandoned" }, data });
  } else if (!isMerged) {
    const data = { closedRunId: check.id, goneReason: "abandoned" } as const;
    await tx.findingSpan.updateMany({ where: { ...ofPull, closedRunId: null }, data });
  } else if (check.approvedBy !== null && check.commitSha === headSha) {
    const findings = (await readJudgement(tx, check))?.report.findings ?? [];
    const approved = findings.filter(({ settlement }) => settlement?.kind === "approved");
    await tx.finding.updateMany({
      where: { repositoryId, id: { in: approved.map(({ id }) => storedIdOf(id, pullNumber)) } },
      data: {
        dismissal: "accepted",
        dismissalReason: `Approved in a review of commit ${headSha.slice(0, 7)}.`,
        dismissedBy: check.approvedBy,
        dismissedAt: new Date(),
      },
    });
  }
}
