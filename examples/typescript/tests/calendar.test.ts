import { beforeEach, expect, test } from "vitest";
import { Calendar } from "../src/calendar.ts";
import { slot } from "../src/slots.ts";
import { booth, hall, studio } from "./sample-rooms.ts";

const standUp = {
  email: "team@example.com",
  day: "2025-03-03",
  slot: slot("09:00", "10:00"),
  people: 4,
};

let calendar: Calendar;
beforeEach(() => {
  calendar = new Calendar([booth, studio, hall]);
});

test("a booking gets the smallest room that fits, at its price", () => {
  expect(calendar.book(standUp)).toMatchObject({ id: 1, room: studio, paid: 2000 });
});

test("a second meeting at the same time gets another room", () => {
  calendar.book(standUp);
  expect(calendar.book(standUp).room).toBe(hall);
});

test("a room can be booked again later, or on another day", () => {
  calendar.book(standUp);
  expect(calendar.book({ ...standUp, slot: slot("14:00", "15:00") }).room).toBe(studio);
  expect(calendar.book({ ...standUp, day: "2025-03-04" }).room).toBe(studio);
});

test("a group too large for every room is refused", () => {
  expect(() => calendar.book({ ...standUp, people: 50 })).toThrow();
});

test("nobody holds more than three bookings in a day", () => {
  for (const hour of [10, 12, 14]) {
    calendar.book({ ...standUp, slot: slot(`${hour}:00`, `${hour}:30`) });
  }
  expect(() => calendar.book({ ...standUp, slot: slot("16:00", "17:00") })).toThrow("too many");
});

test("cancelling in good time refunds the price", () => {
  const { id } = calendar.book(standUp);
  expect(calendar.cancel(id, 72)).toBe(2000);
});
