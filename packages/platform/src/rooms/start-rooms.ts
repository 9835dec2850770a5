import { InvalidInputError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { runName, toRun, type Run } from "../runs/run.ts";
import { acceptRoomRun, type RoomsInput } from "./accept-room-run.ts";
import { changeRooms } from "./change-rooms.ts";
import { parsePicks } from "./parse-picks.ts";

/** Queues rooms on the repository's latest commit. A paused conductor does not keep a person from it. */
export function startRooms(
  viewer: Viewer,
  id: string,
  typed: { scenarios?: string; variant?: string } = {},
): Promise<Run> {
  return changeRooms(viewer, "writer", id, async (tx, repository) => {
    const variant = typed.variant?.trim() ?? "";
    if (!/^[\w-]{0,40}$/.test(variant))
      throw new InvalidInputError("A variant is one name from rooms.variants in proctor.yaml.");
    const input: RoomsInput = { picks: parsePicks(typed.scenarios), ...(variant && { variant }) };
    const run = await acceptRoomRun(tx, repository, { kind: "room", trigger: "person", input });
    await recordInRepository(tx, viewer, repository, "rooms.started", runName(run));
    return toRun(run, repository);
  });
}
