import { lstat } from "node:fs/promises";
import { type FixInput, readFixSubject } from "@proctor/platform";
import { fixFinding } from "@proctor/rooms";
import { placeInside } from "../follow-ups/run-follow-up.ts";
import { outlastOutage } from "../steps/outlast-outage.ts";
import type { RoomWork } from "./room-work.ts";

export const fixWork: RoomWork<FixInput> = {
  roles: ["coder"],
  minutes: 60,
  plan: (input, product) => async (tools) => {
    const room = await outlastOutage(() => readFixSubject(tools.attempt, input), tools.stopped);
    const report = await fixFinding({ ...tools, product, room, problem: input.index });
    for (const file of report.files) {
      const place = await placeInside(tools.root, file.path);
      file.isExecutable = place !== undefined && ((await lstat(place)).mode & 0o100) !== 0;
    }
    return report;
  },
};
