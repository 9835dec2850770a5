import { InvalidInputError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { changeRooms } from "../rooms/change-rooms.ts";
import { latestRun } from "../runs/latest-run.ts";
import { readConductor, updateConductor } from "./settings.ts";

/** The rules for stopping count afresh from here. They are an admin's, and so is overruling them. */
export function resumeConductor(viewer: Viewer, id: string): Promise<void> {
  return changeRooms(viewer, "admin", id, async (tx, repository) => {
    const { pause } = await readConductor(tx, id);
    if (pause === null) throw new InvalidInputError("The conductor is not paused.");
    const resumedAfter = (await latestRun(tx, id, "room"))?.number ?? 0;
    await updateConductor(tx, repository, { pause: null, resumedAfter, dueAt: new Date() });
    await recordInRepository(tx, viewer, repository, "conductor.resumed", pause);
  });
}
