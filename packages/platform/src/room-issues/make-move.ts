import { withTenant, type RepositoryRow, type RoomIssueRow, type Transaction } from "@proctor/db";
import {
  commentOnce,
  createIssue,
  findIssues,
  getIssueStanding,
  setIssueStanding,
  type RepositoryClient,
} from "@proctor/github";
import { found } from "../access/errors.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { readLatestProblem } from "../room-findings/latest-problem.ts";
import { loadRun } from "../runs/with-run.ts";
import { issueContent } from "./issue-text.ts";
import type { IssueCase } from "./next-move.ts";
import { planNews } from "./plan-news.ts";

/** GitHub's clock may be behind ours. */
const CLOCKS_DIFFER_MS = 60 * 60_000;
const STATES = {
  open: "open",
  completed: "closed",
  not_planned: "set_aside",
  duplicate: "set_aside",
} as const;

/** Makes one move on GitHub and records it. After a crash at any point, making it again repeats nothing. */
export async function makeMove(
  client: RepositoryClient,
  repository: RepositoryRow,
  own: IssueCase,
  all: IssueCase[],
): Promise<void> {
  const { findingId, finding, move } = own;
  const issue = found(own.issue);
  const key = `room finding ${findingId}`;
  const toldRunId = finding?.sightings.at(-1)?.runId ?? null;
  const inTenant = <T>(work: (tx: Transaction) => Promise<T>) =>
    withTenant(repository.organizationId, work);
  const record = (data: Partial<RoomIssueRow>, done?: string) =>
    inTenant(async (tx) => {
      await tx.roomIssue.updateMany({ where: { repositoryId: repository.id, findingId }, data });
      const detail = `issue ${data.number ?? issue.number}, for finding ${findingId}`;
      if (done) await recordInRepository(tx, "Proctor", repository, `issue.${done}`, detail);
    });

  if (move === "find") {
    const since = new Date(found(issue.askedAt).getTime() - CLOCKS_DIFFER_MS);
    // A merge may have given this finding's earlier issue to another.
    const number = (await findIssues(client, key, since)).find(
      (it) => !all.some((each) => each.issue?.number === it),
    );
    return number ? record({ number, state: "open" }, "filed") : record({ askedAt: null });
  }
  if (move === "file") {
    const content = await inTenant(async (tx) => {
      const seen = await readLatestProblem(tx, found(finding));
      return issueContent(found(finding), seen, await loadRun(tx, seen.runId));
    });
    await record({ askedAt: new Date(), toldRunId });
    return record({ number: await createIssue(client, key, content), state: "open" }, "filed");
  }

  const number = found(issue.number);
  const { standing, comment } = await inTenant((tx) => planNews(tx, own, all));
  const now = await getIssueStanding(client, number);
  const isByAPerson =
    (now === "not_planned" || now === "duplicate") &&
    issue.state !== "set_aside" &&
    now !== standing;
  if (now === null || isByAPerson) return record({ state: "declined", toldRunId });
  await commentOnce(client, number, `${issue.changes} ${move} ${toldRunId}`, comment);
  if (now !== standing) await setIssueStanding(client, number, standing);
  const done = standing === "open" ? "reopened" : "closed";
  await record(
    { state: STATES[standing], toldRunId, changes: issue.changes + 1 },
    now === standing ? undefined : done,
  );
}
