import { BEHAVIOUR_CHANGED, type CheckFinding } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";
import { InvalidInputError, found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { nameOf, recordInRepository, type AuditEntry } from "../audit/record-event.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";
import { parseReason } from "../triage/parse-reason.ts";
import { readCheckResult, storedIdOf } from "./check-result.ts";
import { rejudge } from "./rejudge.ts";
import { withCheck } from "./with-check.ts";

export interface FindingOfCheck {
  runId: string;
  /** As the check's report has it. */
  findingId: string;
}

/** Holds in this pull request, for as long as the finding keeps its id. The first reason stays. */
export function acceptFinding(
  viewer: Viewer,
  input: FindingOfCheck & { reason: string },
): Promise<void> {
  return withFinding(viewer, input, async (tx, { run, finding, where }) => {
    const reason = parseReason(input.reason);
    if (finding.rule === BEHAVIOUR_CHANGED && (await mayBeAuthor(tx, viewer, run)))
      throw new InvalidInputError(
        "A changed behaviour needs someone other than the pull request's author.",
      );
    const { count } = await tx.finding.updateMany({
      where: { ...where, dismissal: null },
      data: {
        dismissal: "accepted",
        dismissalReason: reason,
        dismissedBy: await nameOf(tx, viewer),
        dismissedAt: new Date(),
      },
    });
    return count > 0 ? { action: "finding.accepted", how: `, “${reason}”` } : null;
  });
}

export function withdrawAcceptance(viewer: Viewer, input: FindingOfCheck): Promise<void> {
  return withFinding(viewer, input, async (tx, { where }) => {
    const { count } = await tx.finding.updateMany({
      where: { ...where, dismissal: "accepted" },
      data: { dismissal: null, dismissalReason: null, dismissedBy: null, dismissedAt: null },
    });
    return count > 0 ? { action: "acceptance.withdrawn", how: "" } : null;
  });
}

/** Where the author is not known, anyone may be. */
export async function mayBeAuthor(
  tx: Transaction,
  { userId }: Viewer,
  run: RunRow,
): Promise<boolean> {
  const user = await tx.user.findUnique({ where: { id: found(userId) } });
  const pull = await tx.pullRequest.findFirst({
    where: { repositoryId: run.repositoryId, number: found(run.pullNumber) },
  });
  return !pull?.authorId || pull.authorId === user?.githubId;
}

interface Chosen {
  run: RunRow;
  finding: CheckFinding;
  where: { repositoryId: string; id: string };
}

/** `change` gives null where the finding was already as asked. */
async function withFinding(
  viewer: Viewer,
  { runId, findingId }: FindingOfCheck,
  change: (
    tx: Transaction,
    chosen: Chosen,
  ) => Promise<{ action: AuditEntry["action"]; how: string } | null>,
): Promise<void> {
  const owner = await withCheck(viewer, "admin", runId, async (tx, run) => {
    const { repositoryId, pullNumber } = run;
    if (pullNumber === null)
      throw new InvalidInputError(
        "A merge group follows its pull requests. Do this in the check of one.",
      );
    await lockRepository(tx, repositoryId);
    const { findings } = found(await readCheckResult(tx, run)).report;
    const finding = found(findings.find(({ id, blocking }) => blocking && id === findingId));
    const where = { repositoryId, id: storedIdOf(findingId, pullNumber) };
    const changed = await change(tx, { run, finding, where });
    if (changed) {
      const what = `${finding.rule} at ${finding.file}:${finding.line} in pull request ${pullNumber}`;
      await recordInRepository(
        tx,
        viewer,
        run.repository,
        changed.action,
        `${what}${changed.how}: ${where.id}`,
      );
      await rejudge(tx, run);
    }
    return run.organizationId;
  });
  await dispatchSoon(owner);
}
