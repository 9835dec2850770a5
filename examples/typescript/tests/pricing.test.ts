import { expect, test } from "vitest";
import { price, refund } from "../src/pricing.ts";
import { slot } from "../src/slots.ts";
import { studio } from "./sample-rooms.ts";

test("a room is charged by the hour", () => {
  expect(price(studio, slot("09:00", "10:30"))).toBe(3000);
});

test("a whole day is charged at the day rate", () => {
  expect(price(studio, slot("09:00", "18:00"))).toBe(12_000);
});

test("evenings are a quarter cheaper", () => {
  expect(price(studio, slot("18:00", "19:00"))).toBe(1500);
});

test("members get their own price", () => {
  const morning = slot("09:00", "10:00");
  expect(price(studio, morning, true)).not.toBe(price(studio, morning));
});

test.each([
  [72, 3000],
  [48, 3000],
  [30, 1500],
  [2, 0],
])("%i hours of notice refunds %i cents of 3000", (hours, cents) => {
  expect(refund(3000, hours)).toBe(cents);
});
