import { isDeepStrictEqual } from "node:util";
import type { Viewer } from "../access/viewer.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { oweIssues } from "../room-issues/owe-issues.ts";
import { changeRooms } from "../rooms/change-rooms.ts";
import { latestRun } from "../runs/latest-run.ts";
import { parseConductorSettings, type TypedSettings } from "./parse-settings.ts";
import { nextScheduled } from "./schedule.ts";
import { readConductor, updateConductor, type ConductorSettings } from "./settings.ts";

export function saveConductorSettings(
  viewer: Viewer,
  id: string,
  typed: TypedSettings,
): Promise<void> {
  return changeRooms(viewer, "admin", id, async (tx, repository) => {
    const settings = parseConductorSettings(typed);
    const before = await readConductor(tx, id);
    const changed = Object.entries(settings)
      .filter(
        ([name, value]) =>
          !isDeepStrictEqual(before.settings[name as keyof ConductorSettings], value),
      )
      .map(([name, value]) => `${name} ${JSON.stringify(value)}`);
    if (changed.length === 0) return;
    const isAsBefore = settings.schedule === before.settings.schedule;
    const scheduledAt = isAsBefore ? before.scheduledAt : nextScheduled(settings.schedule);
    // Or else a new rule would stop at once, for runs from before it.
    const countsAfresh = changed.some((each) => each.startsWith("stop"));
    const resumedAfter = countsAfresh
      ? ((await latestRun(tx, id, "room"))?.number ?? 0)
      : before.resumedAfter;
    // A retest may have been waiting for a larger budget.
    await updateConductor(tx, repository, {
      settings,
      scheduledAt,
      resumedAfter,
      problem: null,
      dueAt: new Date(),
    });
    await oweIssues(tx, repository);
    await recordInRepository(tx, viewer, repository, "conductor.changed", changed.join(", "));
  });
}
