import { expect, test } from "vitest";
import { suitableRooms, suits } from "../src/rooms.ts";
import { booth, hall, studio } from "./sample-rooms.ts";

test("a room needs a seat for everyone", () => {
  expect(suits(studio, { people: 6 })).toBe(true);
  expect(suits(studio, { people: 7 })).toBe(false);
});

test("a room needs the equipment that was asked for", () => {
  expect(suits(hall, { people: 4, equipment: ["camera"] })).toBe(true);
  expect(suits(studio, { people: 4, equipment: ["camera"] })).toBe(false);
});

test("the smallest suitable room comes first", () => {
  expect(suitableRooms([booth, studio, hall], { people: 4 })).toEqual([studio, hall]);
});
