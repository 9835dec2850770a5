import type { Room } from "./rooms.ts";
import { hoursIn, type Slot } from "./slots.ts";

/** A whole day costs no more than this many hours. */
const DAY_RATE_HOURS = 6;
const EVENING_STARTS = 17 * 60;
const EVENING_PERCENT_OFF = 25;
const MEMBER_PERCENT_OFF = 10;

/** The price in cents. Discounts add up. */
export function price(room: Room, slot: Slot, isMember = false): number {
  const hours = Math.min(hoursIn(slot), DAY_RATE_HOURS);
  let percentOff = 0;
  if (slot.start >= EVENING_STARTS) percentOff += EVENING_PERCENT_OFF;
  if (isMember) percentOff += MEMBER_PERCENT_OFF;
  return Math.round((room.centsPerHour * hours * (100 - percentOff)) / 100);
}

/** Everything comes back with two days' notice, and half with one day's. */
export function refund(paid: number, hoursOfNotice: number): number {
  if (hoursOfNotice >= 48) return paid;
  if (hoursOfNotice >= 24) return Math.floor(paid / 2);
  return 0;
}
