import { RunFailure, count } from "@proctor/core";
import type { RoomsInput } from "@proctor/platform";
import { chooseRooms, runRooms } from "@proctor/rooms";
import { liveRooms } from "./live-rooms.ts";
import type { RoomWork } from "./room-work.ts";

const MOST_ROOMS = 50;
const MINUTES = 180;

export const roomsWork: RoomWork<RoomsInput> = {
  roles: ["room", "operator"],
  minutes: MINUTES,
  plan({ picks, variant }, product) {
    const chosen = chooseRooms(product.plans, picks, variant);
    if (chosen.length > MOST_ROOMS) {
      const message = `That is ${chosen.length} rooms, and a run can have ${MOST_ROOMS}.`;
      throw new RunFailure({
        kind: "limit-reached",
        message,
        advice: "Choose fewer scenarios, or one variant.",
      });
    }
    return async (tools) => {
      const { attempt, commit, stopped, onProgress } = tools;
      await using live = liveRooms(attempt, stopped);
      const ended = new Set<string>();
      const report = await runRooms({
        ...tools,
        product,
        chosen,
        parallel: Math.min(tools.parallel, product.config.parallel),
        conditions: { commit: commit.sha, isDirty: false, models: tools.modelNames },
        onImage: live.onImage,
        onRoom(record) {
          // A stopped step stores nothing more, so only the deadline shows as a cancelled room.
          if (record.outcome === "cancelled")
            record.note = `The run took longer than ${MINUTES} minutes.`;
          if (record.outcome) ended.add(record.label);
          if (!stopped.aborted) live.onRoom(record);
          onProgress(`${ended.size} of ${count(chosen.length, "room")} ended`);
        },
      });
      return { ...report, depth: tools.depth };
    };
  },
};
