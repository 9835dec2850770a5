/** How long a link may last, by the form's value. */
export const LIFETIMES = {
  day: { name: "After 1 day", days: 1 },
  week: { name: "After 7 days", days: 7 },
  month: { name: "After 30 days", days: 30 },
  forever: { name: "Never", days: null },
};

export type Lifetime = keyof typeof LIFETIMES;

export const DEFAULT_LIFETIME: Lifetime = "month";

export function expiryOf(lifetime: Lifetime, now: Date): Date | null {
  const { days } = LIFETIMES[lifetime];
  return days === null ? null : new Date(now.getTime() + days * 86_400_000);
}
