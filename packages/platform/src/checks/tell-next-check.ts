import { withTenant, type CheckRow, type OrganizationRow } from "@proctor/db";
import { putCheckRun, putComment, retryAt } from "@proctor/github";
import { openRepository, type OpenRepository } from "../commits/open-repository.ts";
import { readApproval } from "../gates/read-approval.ts";
import { nextTry } from "../installations/next-try.ts";
import { BY_A_PERSON } from "../runs/cancel-runs.ts";
import { loadRun } from "../runs/with-run.ts";
import { checkName, externalIdOf } from "./check-identity.ts";
import { PUT_OFF } from "./owe-check.ts";
import { readGateStanding } from "./read-gate-standing.ts";
import { readStanding, type Standing } from "./read-standing.ts";
import { checkContent, commentContent, type CheckContent } from "./wording/check-content.ts";
import { gateContent } from "./wording/gate-content.ts";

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
  const told = await withTenant(organizationId, (tx) => loadRun(tx, check.runId));
  if (told.kind === "check") {
    await readApproval(open, told);
    const standing = await withTenant(organizationId, (tx) => readGateStanding(tx, check.runId));
    await show(open, check, standing, gateContent(standing));
    return true;
  }

  const standing = await withTenant(organizationId, (tx) => readStanding(tx, check.runId));
  const content = checkContent(standing);
  await show(open, check, standing, content);

  const { pullRequest } = standing;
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

function show(
  { client }: OpenRepository,
  { failures }: CheckRow,
  { run, url, isSuperseded }: Pick<Standing, "run" | "url" | "isSuperseded">,
  { state, title, ...details }: CheckContent,
): Promise<void> {
  const isPlain = failures >= PLAIN_FROM_FAILURES;
  // Or a pass against the pull request's earlier base would be the last word on this commit.
  const mustShow = run.kind === "check" && run.cancellation === BY_A_PERSON;
  return putCheckRun(client, {
    name: checkName(run),
    sha: run.commitSha ?? "",
    externalId: externalIdOf(run),
    detailsUrl: url,
    create: !isSuperseded && (run.status !== "cancelled" || mustShow),
    state,
    title,
    ...(isPlain ? { summary: `[See the run in Proctor](${url})` } : details),
  });
}
