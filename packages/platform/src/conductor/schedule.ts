import { Cron } from "croner";
import { InvalidInputError } from "../access/errors.ts";

const IN_UTC = { utcOffset: 0 };

/** Null for a blank one. */
export function parseSchedule(typed = ""): string | null {
  const fields = typed.trim().split(/\s+/);
  const schedule = fields.join(" ");
  if (schedule === "") return null;
  if (fields.length !== 5 || schedule.length > 200 || !comesRound(schedule))
    throw new InvalidInputError(
      "A schedule is five cron fields that name a time, such as 0 6 * * 1 for Mondays at 06:00 UTC.",
    );
  // With one minute, no two times are less than an hour apart. With more, some are.
  if (!/^\d+$/.test(fields[0] ?? ""))
    throw new InvalidInputError(
      "A schedule can start rooms at most once an hour, so its first field must be one minute.",
    );
  return schedule;
}

export function nextScheduled(schedule: string | null): Date | null {
  return schedule === null ? null : new Cron(schedule, IN_UTC).nextRun();
}

function comesRound(schedule: string): boolean {
  try {
    // Croner takes a pattern with a colon for one date.
    return !schedule.includes(":") && nextScheduled(schedule) !== null;
  } catch {
    return false;
  }
}
