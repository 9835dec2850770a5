import { InvalidInputError, found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { changeRooms } from "../rooms/change-rooms.ts";
import { issueView, type IssueAsk } from "./issue-view.ts";
import { readIssueCases } from "./next-move.ts";
import { oweIssue } from "./owe-issues.ts";

/** `asked` is what the person was shown, so that agreeing to one thing never approves another. */
export function approveIssue(
  viewer: Viewer,
  repositoryId: string,
  findingId: string,
  asked: IssueAsk,
): Promise<void> {
  return changeRooms(viewer, "writer", repositoryId, async (tx, repository) => {
    const own = found(
      (await readIssueCases(tx, repository)).find((each) => each.findingId === findingId),
    );
    if (issueView(repository, own).asks !== asked)
      throw new InvalidInputError("That is no longer waiting for approval.");
    const mayCloseRunId = own.finding?.spans.at(-1)?.closedRunId ?? null;
    await oweIssue(
      tx,
      repository,
      findingId,
      { file: { mayFile: true }, close: { mayCloseRunId }, retry: {} }[asked],
    );
    await recordInRepository(
      tx,
      viewer,
      repository,
      "issue.approved",
      `${asked}, for finding ${findingId}`,
    );
  });
}
