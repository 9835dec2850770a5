import {
  followRoomFindings,
  identifyProblems,
  isJudged,
  roomStateText,
  type Failure,
  type RoomsReport,
} from "@proctor/core";
import { toBlob, writeBlobs, type Transaction } from "@proctor/db";
import { clip } from "../checks/wording/clip.ts";
import { updateConductor } from "../conductor/settings.ts";
import { applyStopRules } from "../conductor/stop-rules.ts";
import { deriveFindings } from "../room-findings/derive-findings.ts";
import { placeInHistory, readRoomHistory, toJson } from "../room-findings/room-history.ts";
import type { Ending } from "../runs/end-runs.ts";
import type { RunWithRepository } from "../runs/with-run.ts";
import { readSummaries, storeRoom } from "./store-rooms.ts";

/** `depth` is how many commits it shares with the default branch, so a backport's own do not count. */
export type RoomsResult = RoomsReport & { depth: number };

/** Fits a run into the history of rooms, unless it judged none. Needs the repository locked. */
export async function finishRooms(
  tx: Transaction,
  run: RunWithRepository,
  { depth, ...report }: RoomsResult,
): Promise<Ending> {
  const { id: runId, organizationId, repositoryId, repository } = run;
  const { rooms, ...rest } = report;
  const ended = (await readSummaries(tx, runId)).flatMap(({ label, outcome }) =>
    outcome ? label : [],
  );
  for (const room of rooms.filter(({ label }) => !ended.includes(label)))
    await storeRoom(tx, { organizationId, runId }, room);
  if (!rooms.some(isJudged)) return { status: "failed", failure: noneJudged(report) };

  // Later commits' runs count too, or a late run of an old commit would give their findings second ids.
  const history = await readRoomHistory(tx, repositoryId);
  const entry = identifyProblems(history, runId, report);
  const known = new Set(
    history.flatMap(({ sightings }) => sightings.map(({ findingId }) => findingId)),
  );
  const discovered = followRoomFindings([entry]).flatMap(({ id, severity }) =>
    known.has(id) ? [] : severity,
  );
  const place = await placeInHistory(tx, run, depth);
  await tx.roomRun.updateMany({
    where: { runId },
    data: { place, discovered, history: toJson(entry) },
  });
  await deriveFindings(tx, repository);
  await applyStopRules(tx, repository);
  await updateConductor(tx, repository, { dueAt: new Date() });

  const blob = toBlob(rest);
  await writeBlobs(tx, run, [blob]);
  return { status: "succeeded", resultHash: blob.hash };
}

function noneJudged({ rooms }: RoomsReport): Failure {
  return {
    kind: "no-room-judged",
    message: "No room was judged, so this run says nothing about any finding.",
    details: rooms.map((room) => clip(`${room.label}: ${room.note ?? roomStateText(room)}`, 1000)),
    advice: "Put right what stopped them, and run the rooms again.",
  };
}
