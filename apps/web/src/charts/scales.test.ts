import * as fc from "fast-check";
import { expect, test } from "vitest";
import { heightOf, roundScale, scoreScale } from "./scales.ts";

test("a scale has round steps, and a height even when every value is zero", () => {
  expect(roundScale(0, 37)).toEqual([0, 10, 20, 30, 40]);
  expect(roundScale(-1, 3)).toEqual([-1, 0, 1, 2, 3]);
  expect(roundScale(0, 0)).toEqual([0, 1]);
});

test("every score is drawn inside its chart, whose scale stays within 0 and 100", async () => {
  const scores = fc.array(fc.double({ min: 0, max: 100, noNaN: true }));
  await fc.assert(
    fc.property(scores, (values) => {
      const scale = scoreScale(values);
      expect(scale.length).toBeLessThanOrEqual(6);
      for (const percent of [...scale, ...values.map((value) => heightOf(scale, value))]) {
        expect(percent).toBeGreaterThanOrEqual(0);
        expect(percent).toBeLessThanOrEqual(100);
      }
    }),
  );
});
