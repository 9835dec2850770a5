import { ROOM_SEVERITIES } from "@proctor/core";
import { InvalidInputError } from "../access/errors.ts";
import { parsePicks } from "../rooms/parse-picks.ts";
import { amount, count } from "../settings/typed-numbers.ts";
import { parseSchedule } from "./schedule.ts";
import { USUAL_SETTINGS as USUAL, type ConductorSettings } from "./settings.ts";

/** As a form sends it. A blank figure takes its default, and a switch that is absent is off. */
export type TypedSettings = Partial<Record<keyof ConductorSettings, string>>;

/** Each room has up to four sandboxes on one worker. */
const MOST_PARALLEL = 4;

export function parseConductorSettings(typed: TypedSettings): ConductorSettings {
  const leastSeverity = ROOM_SEVERITIES.find(
    (each) => each === (typed.leastSeverity ?? USUAL.leastSeverity),
  );
  if (!leastSeverity) throw new InvalidInputError("Choose the least severity to file.");
  return {
    runDollars: amount(typed.runDollars, "Dollars a run", [0.01, 1000]) ?? USUAL.runDollars,
    monthDollars: amount(typed.monthDollars, "Dollars a month", [0, 100_000]) ?? USUAL.monthDollars,
    runTokens: count(typed.runTokens, "Tokens a run", [1000, 1e9]) ?? USUAL.runTokens,
    monthTokens: count(typed.monthTokens, "Tokens a month", [0, 1e11]) ?? USUAL.monthTokens,
    scenarios: parsePicks(typed.scenarios),
    parallel: count(typed.parallel, "Rooms at once", [1, MOST_PARALLEL]) ?? USUAL.parallel,
    schedule: parseSchedule(typed.schedule),
    onRelease: Boolean(typed.onRelease),
    retests: Boolean(typed.retests),
    stopAfterRuns: count(typed.stopAfterRuns, "Runs before a pause", [1, 10_000]) ?? null,
    stopAfterDollars:
      amount(typed.stopAfterDollars, "Dollars before a pause", [0.01, 100_000]) ?? null,
    stopAfterQuietRuns: count(typed.stopAfterQuietRuns, "Runs with nothing new", [1, 1000]) ?? null,
    stopsOnSevere: Boolean(typed.stopsOnSevere),
    asksToFile: Boolean(typed.asksToFile),
    asksToClose: Boolean(typed.asksToClose),
    leastSeverity,
  };
}
