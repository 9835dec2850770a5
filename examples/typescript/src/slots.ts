/** Minutes since midnight. The end is not part of the slot. */
export interface Slot {
  start: number;
  end: number;
}

const OPENS = 8 * 60;
const CLOSES = 20 * 60;

export function parseTime(typed: string): number {
  const match = /^(\d{1,2}):(\d{2})$/.exec(typed.trim());
  if (!match) throw new Error(`"${typed}" is not a time such as 09:30`);
  const minutes = Number(match[2]);
  if (minutes > 59) throw new Error("An hour has only 60 minutes");
  return Number(match[1]) * 60 + minutes;
}

export function slot(from: string, to: string): Slot {
  const start = parseTime(from);
  const end = parseTime(to);
  if (end <= start) throw new Error("A slot must end after it starts");
  if (start < OPENS || end > CLOSES) throw new Error("The building is open from 08:00 to 20:00");
  return { start, end };
}

export function hoursIn({ start, end }: Slot): number {
  return (end - start) / 60;
}

/** One meeting may start at the moment another ends. */
export function overlaps(first: Slot, second: Slot): boolean {
  return first.start < second.end && second.start < first.end;
}
