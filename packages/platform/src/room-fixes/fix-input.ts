import type { RoomRecord } from "@proctor/core";
import { found } from "../access/errors.ts";
import type { SeenProblem } from "../room-findings/latest-problem.ts";
import { readRoom } from "../rooms/store-rooms.ts";
import { withAttempt, type Attempt } from "../steps/attempt.ts";

/** The finding, and where it was last seen. */
export type FixInput = Omit<SeenProblem, "problem"> & { findingId: string };

export function readFixSubject(attempt: Attempt, { runId, room }: FixInput): Promise<RoomRecord> {
  return withAttempt(attempt, async (tx) => found(await readRoom(tx, runId, room)));
}
