import { isDeepStrictEqual } from "node:util";
import {
  followRoomFindings,
  mergeRoomFindings,
  splitRoomFinding,
  type RoomRun,
  type SightingChoice,
} from "@proctor/core";
import type { RepositoryRow, Transaction } from "@proctor/db";
import { InvalidInputError, found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { changeRooms } from "../rooms/change-rooms.ts";
import { deriveFindings } from "./derive-findings.ts";
import { findRoomFinding, readRoomHistory, toJson } from "./room-history.ts";

/** The kept finding takes the other's sightings, and its issue too if it has none of its own. */
export function mergeFindings(
  viewer: Viewer,
  repositoryId: string,
  ids: { keptId: string; mergedId: string },
): Promise<void> {
  return changeRooms(viewer, "writer", repositoryId, async (tx, repository) => {
    const history = await readRoomHistory(tx, repositoryId);
    const findings = followRoomFindings(history);
    const kept = found(findRoomFinding(findings, ids.keptId)).id;
    const merged = found(findRoomFinding(findings, ids.mergedId)).id;
    if (kept === merged) throw new InvalidInputError("Those are already one finding.");

    const issueOf = (findingId: string) => ({ where: { repositoryId, findingId } });
    const [own, other] = [
      await tx.roomIssue.findFirst(issueOf(kept)),
      await tx.roomIssue.findFirst(issueOf(merged)),
    ];
    if (other?.number && !own?.askedAt) {
      await tx.roomIssue.deleteMany(issueOf(kept));
      await tx.roomIssue.updateMany({ ...issueOf(merged), data: { findingId: kept } });
    }
    await rewrite(tx, repository, history, mergeRoomFindings(history, kept, [merged]));
    await recordInRepository(tx, viewer, repository, "finding.merged", `${merged} into ${kept}`);
  });
}

/** Makes some sightings a finding of their own, and returns its id. Choosing by `originId` undoes a merge. */
export function splitFinding(
  viewer: Viewer,
  repositoryId: string,
  findingId: string,
  choice: SightingChoice,
): Promise<string> {
  return changeRooms(viewer, "writer", repositoryId, async (tx, repository) => {
    const history = await readRoomHistory(tx, repositoryId);
    const { id } = found(findRoomFinding(followRoomFindings(history), findingId));
    const split = splitRoomFinding(history, id, choice);
    if (!split) throw new InvalidInputError("Choose some of the finding's sightings, and not all.");
    await rewrite(tx, repository, history, split.history);
    await recordInRepository(
      tx,
      viewer,
      repository,
      "finding.split",
      `${split.findingId} from ${id}`,
    );
    return split.findingId;
  });
}

async function rewrite(
  tx: Transaction,
  repository: RepositoryRow,
  before: RoomRun[],
  after: RoomRun[],
): Promise<void> {
  for (const run of after.filter((each, at) => !isDeepStrictEqual(each, before[at])))
    await tx.roomRun.updateMany({ where: { runId: run.runId }, data: { history: toJson(run) } });
  await deriveFindings(tx, repository);
}
