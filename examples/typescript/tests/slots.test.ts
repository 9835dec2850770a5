import { expect, test } from "vitest";
import { hoursIn, overlaps, parseTime, slot } from "../src/slots.ts";

test("a time is read as minutes since midnight", () => {
  expect(parseTime("09:30")).toBe(570);
  expect(parseTime("9:05")).toBe(545);
});

test("anything else is not a time", () => {
  expect(() => parseTime("noon")).toThrow("is not a time");
  expect(() => parseTime("09:75")).toThrow("60 minutes");
});

test("a slot cannot run backwards", () => {
  expect(() => slot("11:00", "10:00")).toThrow("must end after");
});

test("a slot must be within opening hours", () => {
  expect(hoursIn(slot("08:00", "20:00"))).toBe(12);
  expect(() => slot("07:00", "09:00")).toThrow("open from");
  expect(() => slot("19:00", "20:30")).toThrow("open from");
});

test("slots overlap when they share some time", () => {
  expect(overlaps(slot("09:00", "11:00"), slot("10:00", "12:00"))).toBe(true);
  expect(overlaps(slot("09:00", "10:00"), slot("14:00", "15:00"))).toBe(false);
});
