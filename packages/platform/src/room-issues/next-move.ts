import { ROOM_SEVERITIES, type RoomFinding } from "@proctor/core";
import type { RepositoryRow, RoomIssueRow, Transaction } from "@proctor/db";
import { readConductor, type ConductorSettings } from "../conductor/settings.ts";
import { isOfTheProduct, isOpen, readRoomFindings } from "../room-findings/room-history.ts";

/** What would make an issue agree with its finding. `find` looks for one that GitHub may have created unheard. */
export type Move = "find" | "file" | "seen" | "reopen" | "close" | "dismiss" | "duplicate";

export interface IssueCase {
  findingId: string;
  /** Undefined for one that was merged into another. */
  finding: RoomFinding | undefined;
  isDismissed: boolean;
  issue: RoomIssueRow | undefined;
  move: Move | null;
  /** The move waits for a person. */
  needsApproval: boolean;
}

/** Every room finding, and every issue that has outlasted its own. A local repository's have no move. */
export async function readIssueCases(
  tx: Transaction,
  { id: repositoryId, githubId }: RepositoryRow,
): Promise<IssueCase[]> {
  const { settings } = await readConductor(tx, repositoryId);
  const findings = new Map(
    (await readRoomFindings(tx, repositoryId)).map((each) => [each.id, each]),
  );
  const issues = new Map(
    (await tx.roomIssue.findMany({ where: { repositoryId } })).map((each) => [
      each.findingId,
      each,
    ]),
  );
  const dismissed = await tx.finding.findMany({
    where: { repositoryId, id: { in: [...findings.keys()] }, dismissal: { not: null } },
    select: { id: true },
  });
  const dismissedIds = new Set(dismissed.map(({ id }) => id));
  return [...new Set([...findings.keys(), ...issues.keys()])].map((findingId) => {
    const facts = {
      findingId,
      finding: findings.get(findingId),
      issue: issues.get(findingId),
      isDismissed: dismissedIds.has(findingId),
    };
    const move = githubId === null ? null : nextMove(facts, settings);
    return { ...facts, move, needsApproval: needsApproval(facts, move, settings) };
  });
}

type Facts = Pick<IssueCase, "finding" | "issue" | "isDismissed">;

function nextMove(
  { finding, issue, isDismissed }: Facts,
  { leastSeverity }: ConductorSettings,
): Move | null {
  if (!issue?.state) {
    if (issue?.askedAt) return "find";
    if (!finding || isDismissed || !isOpen(finding) || !isOfTheProduct(finding)) return null;
    return ROOM_SEVERITIES.indexOf(finding.severity) <= ROOM_SEVERITIES.indexOf(leastSeverity)
      ? "file"
      : null;
  }
  if (!finding) return issue.state === "open" ? "duplicate" : null;
  if (isDismissed) return issue.state === "open" ? "dismiss" : null;
  if (!isOpen(finding)) return issue.state === "open" ? "close" : null;
  if (issue.state === "closed" || issue.state === "set_aside") return "reopen";
  return finding.sightings.at(-1)?.runId === issue.toldRunId ? null : "seen";
}

function needsApproval(
  { finding, issue }: Facts,
  move: Move | null,
  settings: ConductorSettings,
): boolean {
  if (move === "file") return settings.asksToFile && !issue?.mayFile;
  return (
    move === "close" &&
    settings.asksToClose &&
    issue?.mayCloseRunId !== finding?.spans.at(-1)?.closedRunId
  );
}
