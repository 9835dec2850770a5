import { monthOf } from "../ledger/month.ts";

export interface Projection {
  /** By the month's end, at its rate so far and with no limit. */
  seconds: number;
  secondsADay: number;
  /** When that rate meets the limit. Null if it does not this month, or has already. */
  runsOutAt: Date | null;
}

export const DAY_MS = 24 * 60 * 60_000;

export function project(usedSeconds: number, limitSeconds: number, now: Date): Projection {
  const [start, end] = [monthOf(now).getTime(), monthOf(now, 1).getTime()];
  // One run in the month's first minute is not a rate.
  const secondsADay = usedSeconds / Math.max((now.getTime() - start) / DAY_MS, 1);
  const seconds = Math.round((secondsADay * (end - start)) / DAY_MS);
  const runsOut = usedSeconds < limitSeconds && seconds > limitSeconds;
  const runsOutAt = runsOut ? new Date(start + (limitSeconds / secondsADay) * DAY_MS) : null;
  return { seconds, secondsADay, runsOutAt };
}
