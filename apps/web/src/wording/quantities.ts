export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

/** "1 fault", "1,200 faults". */
export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatDuration(seconds: number): string {
  const whole = Math.max(1, Math.round(seconds));
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor(whole / 60) % 60} min`;
}

const relative = new Intl.RelativeTimeFormat("en");
const signed = new Intl.NumberFormat("en", { signDisplay: "exceptZero" });
const day = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });

/** "3 hours ago" or "in 7 days". */
export function formatRelative(moment: Date, now: Date): string {
  const minutes = (moment.getTime() - now.getTime()) / 60_000;
  if (Math.abs(minutes) < 1) return minutes > 0.1 ? "in under a minute" : "just now";
  if (Math.abs(minutes) < 59.5) return relative.format(Math.round(minutes), "minute");
  if (Math.abs(minutes) < 23.5 * 60) return relative.format(Math.round(minutes / 60), "hour");
  return relative.format(Math.round(minutes / 60 / 24), "day");
}

/** "+3", "−1,200" or "0". */
export function formatSigned(change: number): string {
  return signed.format(change).replace("-", "−");
}

/** "Mar 5". In UTC, since the server does not know the reader's zone. */
export function formatDay(moment: Date): string {
  return day.format(moment);
}
