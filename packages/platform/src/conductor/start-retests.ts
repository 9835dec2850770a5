import { followRoomFindings, type RoomFinding, type RoomRun } from "@proctor/core";
import type { RepositoryRow, Transaction } from "@proctor/db";
import { findRoomFinding, readRoomHistory } from "../room-findings/room-history.ts";
import { UNFINISHED } from "../runs/end-runs.ts";
import type { ConductorSettings } from "./settings.ts";
import { startAutomatically } from "./start-automatically.ts";

/**
 * Retests each merged fix's finding, and again for as long as its rooms run clean and it awaits more.
 * Returns whether one was held up.
 */
export async function startRetests(
  tx: Transaction,
  repository: RepositoryRow,
  { retests }: ConductorSettings,
): Promise<boolean> {
  const run = { repositoryId: repository.id };
  const owed = await tx.roomRun.findMany({ where: { run, retest: "owed" } });
  if (owed.length === 0) return false;
  const history = await readRoomHistory(tx, repository.id);
  const findings = followRoomFindings(history);
  let isHeldUp = false;
  for (const { runId: fixId, findingId } of owed) {
    const last = await tx.run.findFirst({
      where: { ...run, roomRun: { fixId } },
      orderBy: { number: "desc" },
    });
    if (last && UNFINISHED.includes(last.status)) continue;
    const finding = findRoomFinding(findings, findingId);
    if (!retests || !finding?.awaits.length || (last && !wasClean(history, finding, last.id))) {
      await tx.roomRun.updateMany({ where: { runId: fixId }, data: { retest: "done" } });
      continue;
    }
    const input = { picks: finding.awaits.map(({ room }) => room) };
    const outcome = await startAutomatically(tx, repository, {
      trigger: "retest",
      fixId,
      findingId: finding.id,
      input,
    });
    if (outcome === "held-up") isHeldUp = true;
  }
  return isHeldUp;
}

/** Whether that run would have seen the finding, and neither it nor a later one did. */
function wasClean(history: RoomRun[], { id }: RoomFinding, runId: string): boolean {
  const at = history.findIndex((each) => each.runId === runId);
  const then = findRoomFinding(followRoomFindings(history.slice(0, at + 1)), id);
  const since = history.slice(at).flatMap(({ sightings }) => sightings);
  return then?.lastExaminedRunId === runId && since.every(({ findingId }) => findingId !== id);
}
