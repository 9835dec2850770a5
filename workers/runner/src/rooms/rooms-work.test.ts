import { expect, test } from "vitest";
import { roomsWork } from "./rooms-work.ts";

function productOf(rooms) {
  const plans = Array.from({ length: rooms }, (_, at) => ({
    planned: { label: `${at}_a`, scenario: { name: `${at}_a` } },
    scenario: { meta: {} },
  }));
  return { plans };
}

test("a run may have 50 rooms, and more are refused before anything is installed", () => {
  expect(roomsWork.plan({ picks: [] }, productOf(50))).toBeTypeOf("function");
  expect(roomsWork.plan({ picks: ["1"] }, productOf(51))).toBeTypeOf("function");
  expect(() => roomsWork.plan({ picks: [] }, productOf(51))).toThrow("That is 51 rooms");
});
