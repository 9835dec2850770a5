import { expect, test } from "vitest";
import { scoreChange } from "./score-change.ts";

test.each([
  [50, 52.5, "Up 2.5 points"],
  [50, 49, "Down 1 point"],
  [66.61, 66.69, "No change"],
  [66.69, 66.71, "Up 0.1 points"],
])("from %d to %d agrees with the two scores as they are shown: %s", (from, to, text) => {
  expect(scoreChange(from, to)).toBe(text);
});
