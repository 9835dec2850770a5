import { withTenant, type CheckRow, type OrganizationRow } from "@proctor/db";
import { putCheckRun, putComment, retryAt } from "@proctor/github";
import { openRepository } from "../commits/open-repository.ts";
import { nextTry } from "../installations/next-try.ts";
import { checkName, externalIdOf } from "./check-identity.ts";
import { PUT_OFF } from "./owe-check.ts";
import { readStanding } from "./read-standing.ts";
import { checkContent, commentContent } from "./wording/check-content.ts";

/** More than a week of trying, hourly. GitHub itself marks a check stale after two. */
const MAX_FAILURES = 200;
/** From here on only the conclusion is sent, in case it was the details that GitHub refused. */
const PLAIN_FROM_FAILURES = 3;

/** Tells GitHub of the oldest run that it is owed news of, and returns whether there was one. */
export async function tellNextCheck(organization: OrganizationRow): Promise<boolean> {
  const organizationId = organization.id;
  const check = await withTenant(organizationId, (tx) =>
    tx.check.findFirst({
      where: { organizationId, dueAt: { lte: new Date() } },
      orderBy: [{ run: { createdAt: "asc" } }, { runId: "asc" }],
      include: { run: { select: { repository: { select: { githubId: true } } } } },
    }),
  );
  if (!check) return false;

  // News that came meanwhile has raised the revision, and stays owed.
  const where = { runId: check.runId, revision: check.revision };
  const settle = (data: { dueAt: Date | null; failures?: number }) =>
    withTenant(organizationId, (tx) => tx.check.updateMany({ where, data }));
  try {
    const { githubId } = check.run.repository;
    const wasTold = await tell(check, Number(organization.installationId), Number(githubId));
    const { count } = await settle({ dueAt: wasTold ? null : PUT_OFF });
    // Having frozen and lost its lock, a worker may just have overwritten news that another told.
    if (count === 0) {
      const told = { where: { runId: check.runId, dueAt: null }, data: { dueAt: new Date() } };
      await withTenant(organizationId, (tx) => tx.check.updateMany(told));
    }
    return true;
  } catch (error) {
    const failures = check.failures + 1;
    const dueAt = failures < MAX_FAILURES ? nextTry(failures) : null;
    if (!retryAt(error)) await settle({ dueAt, failures });
    throw error;
  }
}

async function tell(check: CheckRow, installationId: number, githubId: number): Promise<boolean> {
  const open = await openRepository(installationId, githubId);
  if (!open) return false;
  const { organizationId, id: repositoryId, comments } = open.repository;
  const standing = await withTenant(organizationId, (tx) => readStanding(tx, check.runId));
  const { run, pullRequest, isSuperseded, url } = standing;

  const content = checkContent(standing);
  const { state, title, ...details } = content;
  const isPlain = check.failures >= PLAIN_FROM_FAILURES;
  await putCheckRun(open.client, {
    name: checkName(run),
    sha: run.commitSha ?? "",
    externalId: externalIdOf(run),
    detailsUrl: url,
    create: !isSuperseded && run.status !== "cancelled",
    state,
    title,
    ...(isPlain ? { summary: `[See the run in Proctor](${url})` } : details),
  });

  const comment = comments && pullRequest && commentContent(standing, content);
  if (!comment) return true;
  const { number: pullNumber, commentId: known } = pullRequest;
  const knownId = known === null ? null : Number(known);
  const commentId = await putComment(open.client, { ...comment, pullNumber, knownId });
  await withTenant(organizationId, (tx) =>
    tx.pullRequest.updateMany({ where: { repositoryId, number: pullNumber }, data: { commentId } }),
  );
  return true;
}
