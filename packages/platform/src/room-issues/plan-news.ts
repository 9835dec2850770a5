import type { Transaction } from "@proctor/db";
import type { IssueStanding } from "@proctor/github";
import { found } from "../access/errors.ts";
import { findRoomFinding } from "../room-findings/room-history.ts";
import { loadRun } from "../runs/with-run.ts";
import { runText } from "./issue-text.ts";
import type { IssueCase } from "./next-move.ts";

export interface News {
  standing: IssueStanding;
  comment: string;
}

/** What a move says on an issue that exists, and how it leaves it. */
export async function planNews(
  tx: Transaction,
  { findingId, finding, issue, move }: IssueCase,
  all: IssueCase[],
): Promise<News> {
  if (!finding) {
    const kept = findRoomFinding(
      all.flatMap((each) => each.finding ?? []),
      findingId,
    );
    const number = all.find((each) => kept && each.finding === kept)?.issue?.number;
    return {
      standing: "duplicate",
      comment: number ? `Duplicate of #${number}` : "Its finding was merged into another.",
    };
  }
  if (move === "dismiss")
    return { standing: "not_planned", comment: "Its finding was dismissed in Proctor." };
  const { closedRunId, goneReason } = found(finding.spans.at(-1));
  const run = runText(await loadRun(tx, closedRunId ?? found(finding.sightings.at(-1)).runId));
  if (goneReason === "removed")
    return {
      standing: "not_planned",
      comment: `Gone in ${run}: what it was found by is no longer among the scenarios. That shows no fix.`,
    };
  if (goneReason)
    return {
      standing: "completed",
      comment: `Gone in ${run}: every room that saw it has run clean.`,
    };
  if (issue?.state === "set_aside")
    return { standing: "open", comment: `Its finding is open again, and was last seen in ${run}.` };
  return { standing: "open", comment: `${move === "reopen" ? "Back" : "Seen again"} in ${run}.` };
}
