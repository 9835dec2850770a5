import type { Prisma, Transaction } from "@proctor/db";
import { InvalidInputError, NotFoundError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { recordInRepository, type AuditEntry } from "../audit/record-event.ts";
import { oweOpenPullRequests } from "../checks/owe-check.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { oweIssues } from "../room-issues/owe-issues.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";

export interface Selection {
  repositoryId: string;
  findingIds: string[];
}

/** The findings that were not already as asked, and what the audit log says of them. */
interface Changed {
  findings: { id: string }[];
  action: AuditEntry["action"];
  how?: string;
}

const MAX_AT_ONCE = 500;

/** Changes all of these findings or none, and has the open pull requests and the issues told. */
export async function withFindings(
  viewer: Viewer,
  { repositoryId, findingIds }: Selection,
  change: (tx: Transaction, chosen: Prisma.FindingWhereInput) => Promise<Changed>,
): Promise<void> {
  const target = { kind: "repository", id: repositoryId } as const;
  const organizationId = await withAccess(viewer, "writer", target, async (tx, access) => {
    const ids = [...new Set(findingIds)];
    if (ids.length === 0) throw new InvalidInputError("Select at least one finding.");
    if (ids.length > MAX_AT_ONCE) {
      throw new InvalidInputError(`Select at most ${MAX_AT_ONCE} findings at a time.`);
    }
    await lockRepository(tx, repositoryId);
    // A check's findings are an admin's to accept.
    const chosen = { repositoryId, kind: { not: "check" as const }, id: { in: ids } };
    if ((await tx.finding.count({ where: chosen })) < ids.length) throw new NotFoundError();
    const { findings, action, how } = await change(tx, chosen);
    if (findings.length > 0) {
      const detail = [how, findings.map(({ id }) => id).join(", ")].filter(Boolean).join(": ");
      await recordInRepository(tx, viewer, access.repository, action, detail);
    }
    await oweOpenPullRequests(tx, repositoryId, ids);
    if ((await tx.finding.count({ where: { ...chosen, kind: "room" } })) > 0)
      await oweIssues(tx, access.repository);
    return access.organizationId;
  });
  await dispatchSoon(organizationId);
}
