import type { Problem, RoomFinding } from "@proctor/core";
import type { Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import { readRoom } from "../rooms/store-rooms.ts";

export interface SeenProblem {
  runId: string;
  room: string;
  /** Among its room's problems. */
  index: number;
  problem: Problem;
}

/** The problem that a finding last was. */
export async function readLatestProblem(
  tx: Transaction,
  { sightings }: RoomFinding,
): Promise<SeenProblem> {
  const { runId, room, problem: index } = found(sightings.at(-1));
  return { runId, room, index, problem: found((await readRoom(tx, runId, room))?.problems[index]) };
}
