import type { RoomRecord } from "@proctor/core";

const MOST_LENGTH = 4_000_000;
const CUT = "\n[Cut, since the room's record is too large to keep whole.]";

/** A room as JSON. In one that is too large, the longest texts are cut until it fits, and every step stays. */
export function recordText(record: RoomRecord): string {
  let text = JSON.stringify(record);
  for (let most = 16_000; text.length > MOST_LENGTH && most >= 250; most /= 2) {
    text = JSON.stringify(record, (key, value: unknown) => {
      if (typeof value === "string" && value.length > most) return value.slice(0, most) + CUT;
      const isBulky =
        (key === "input" || key === "highlights") &&
        JSON.stringify(value ?? null).length > 2 * most;
      return isBulky ? [] : value;
    });
  }
  return text;
}
