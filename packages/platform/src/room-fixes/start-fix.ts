import { InvalidInputError, found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { recordInRepository } from "../audit/record-event.ts";
import {
  findRoomFinding,
  isOfTheProduct,
  isOpen,
  readRoomFindings,
} from "../room-findings/room-history.ts";
import { acceptRoomRun } from "../rooms/accept-room-run.ts";
import { changeRooms } from "../rooms/change-rooms.ts";
import { UNFINISHED } from "../runs/end-runs.ts";
import { runName, toRun, type Run } from "../runs/run.ts";
import type { FixInput } from "./fix-input.ts";

/** A person's approval to fix one finding, which is the only way that a fix starts. */
export function startFix(viewer: Viewer, repositoryId: string, wanted: string): Promise<Run> {
  return changeRooms(viewer, "writer", repositoryId, async (tx, repository) => {
    const finding = found(findRoomFinding(await readRoomFindings(tx, repositoryId), wanted));
    const findingId = finding.id;
    const isDismissed =
      (await tx.finding.count({ where: { repositoryId, id: findingId, dismissal: null } })) === 0;
    if (!isOpen(finding) || !isOfTheProduct(finding) || isDismissed)
      throw new InvalidInputError("Only an open finding of the docs or the product can be fixed.");
    const underWay = await tx.run.findFirst({
      where: { repositoryId, kind: "fix", status: { in: UNFINISHED }, roomRun: { findingId } },
    });
    if (underWay) return toRun(underWay, repository);

    const { runId, room, problem: index } = found(finding.sightings.at(-1));
    const input: FixInput = { findingId, runId, room, index };
    const run = await acceptRoomRun(tx, repository, {
      kind: "fix",
      trigger: "person",
      findingId,
      input,
    });
    await recordInRepository(
      tx,
      viewer,
      repository,
      "fix.approved",
      `${runName(run)}, for finding ${findingId}`,
    );
    return toRun(run, repository);
  });
}
