import {
  roomFindingStates,
  type ModelUsage,
  type RoomFindingState,
  type RoomRecord,
  type RoomsReport,
} from "@proctor/core";
import type { RoomRunRow } from "@proctor/db";
import { found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import type { Budget } from "../conductor/budget.ts";
import { readResult, withFollowUp } from "../follow-ups/follow-up.ts";
import { readRoomHistory } from "../room-findings/room-history.ts";
import { readRoom, readSummaries, type RoomSummary } from "./store-rooms.ts";
export type { RoomSummary };
export type RoomTrigger = RoomRunRow["trigger"];

export interface RoomRunView {
  trigger: RoomTrigger;
  /** Of all its attempts, however it ended. */
  usage: ModelUsage;
  budget: Budget | null;
  models: RoomsReport["conditions"]["models"] | null;
  rooms: RoomSummary[];
  /** The one that was asked for, or else the first. */
  room: RoomRecord | null;
  /** The names of the screenshots that were kept. */
  images: string[];
  /** Those that it examined, against the run before it. */
  findings: (Pick<RoomFindingState, "id" | "title" | "severity" | "state"> & {
    /** It went with its scenario, variant or Must, and not by a fix. */
    isRemoved: boolean;
  })[];
  /** By the index of each of `room`'s problems that is a finding. */
  findingIds: Record<number, string>;
}

export function getRoomRun(viewer: Viewer, runId: string, label?: string): Promise<RoomRunView> {
  return withFollowUp(viewer, runId, "room", async (tx, run) => {
    const { trigger, usage, budget, place } = found(
      await tx.roomRun.findFirst({ where: { runId }, omit: { history: true } }),
    );
    const rooms = await readSummaries(tx, runId);
    const shown = rooms.find((each) => each.label === label) ?? rooms[0];
    const history = place === null ? [] : await readRoomHistory(tx, run.repositoryId);
    const soFar = history.slice(0, history.findIndex((each) => each.runId === runId) + 1);
    const sightings = soFar.at(-1)?.sightings.filter(({ room }) => room === shown?.label) ?? [];
    const images = await tx.roomImage.findMany({ where: { runId }, select: { name: true } });
    return {
      trigger,
      usage: usage as ModelUsage,
      budget: budget as Budget | null,
      models:
        (await readResult<Pick<RoomsReport, "conditions">>(tx, run))?.conditions.models ?? null,
      rooms,
      room: shown ? await readRoom(tx, runId, shown.label) : null,
      images: images.map(({ name }) => name),
      findings: roomFindingStates(soFar)
        .filter(({ isExamined, state }) => isExamined || state === "gone")
        .map(({ id, title, severity, state, spans }) => ({
          id,
          title,
          severity,
          state,
          isRemoved: spans.at(-1)?.goneReason === "removed",
        })),
      findingIds: Object.fromEntries(
        sightings.map(({ problem, findingId }) => [problem, findingId]),
      ),
    };
  });
}
