import type { RoomFinding } from "@proctor/core";
import type { RepositoryRow, Transaction } from "@proctor/db";
import { findRoomFinding, readRoomFindings } from "../room-findings/room-history.ts";
import { UNFINISHED } from "../runs/end-runs.ts";
import type { ConductorSettings } from "./settings.ts";
import { startAutomatically } from "./start-automatically.ts";

/** Retests each merged fix's finding, and again for as long as its rooms run clean and it awaits more. */
export async function startRetests(
  tx: Transaction,
  repository: RepositoryRow,
  { retests }: ConductorSettings,
): Promise<void> {
  const run = { repositoryId: repository.id };
  const owed = await tx.roomRun.findMany({ where: { run, retest: "owed" } });
  if (owed.length === 0) return;
  const findings = await readRoomFindings(tx, repository.id);
  for (const { runId: fixId, findingId } of owed) {
    const last = await tx.run.findFirst({
      where: { ...run, roomRun: { fixId } },
      orderBy: { number: "desc" },
    });
    if (last && UNFINISHED.includes(last.status)) continue;
    const finding = findRoomFinding(findings, findingId);
    if (!retests || !finding?.awaits.length || (last && !wasClean(finding, last.id))) {
      await tx.roomRun.updateMany({ where: { runId: fixId }, data: { retest: "done" } });
      continue;
    }
    const input = { picks: finding.awaits.map(({ room }) => room) };
    await startAutomatically(tx, repository, {
      trigger: "retest",
      fixId,
      findingId: finding.id,
      input,
    });
  }
}

function wasClean({ lastExaminedRunId, sightings }: RoomFinding, runId: string): boolean {
  return lastExaminedRunId === runId && sightings.every((each) => each.runId !== runId);
}
