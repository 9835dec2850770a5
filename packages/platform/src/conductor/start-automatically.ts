import type { RepositoryRow, Transaction } from "@proctor/db";
import { InvalidInputError } from "../access/errors.ts";
import { acceptRoomRun, type RoomRequest } from "../rooms/accept-room-run.ts";
import { updateConductor } from "./settings.ts";
import { applyStopRules } from "./stop-rules.ts";

/**
 * The one way for a run that no person asked for. Needs the repository locked; the caller dispatches.
 * `held-up` may pass by itself, as when another run lets go of its budget or the month ends.
 */
export async function startAutomatically(
  tx: Transaction,
  repository: RepositoryRow,
  request: Omit<RoomRequest, "kind">,
): Promise<"started" | "paused" | "held-up"> {
  if (await applyStopRules(tx, repository)) return "paused";
  let problem = null;
  try {
    if (!repository.automatic)
      throw new InvalidInputError("The repository's settings let only a person start a run.");
    await acceptRoomRun(tx, repository, { ...request, kind: "room" });
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    problem = `The last ${request.trigger} started no run. ${error.message}`;
  }
  await updateConductor(tx, repository, { problem });
  return problem === null ? "started" : "held-up";
}
