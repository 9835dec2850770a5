import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_POINTS, trendPoints } from "./trend-points.ts";

test("however many runs share points, each but the first of all is counted once, and the last stands last", async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 400 }), fc.nat(50), (inPeriod, before) => {
      const history = Array.from({ length: before + inPeriod }, (_, index) => ({
        id: String(index),
        number: index + 1,
        at: new Date(index),
        score: null,
      }));
      const opened = new Map(history.map(({ id }) => [id, { high: 1, medium: 0, low: 0 }]));
      const points = trendPoints(history, before, { opened, gone: new Map() });
      const opening = before === 0 ? inPeriod - 1 : inPeriod;
      expect(points.length).toBeLessThanOrEqual(MAX_POINTS);
      expect(points.reduce((sum, point) => sum + point.opened, 0)).toBe(opening);
      expect(points.at(-1)).toMatchObject({
        number: history.length,
        open: { high: history.length },
      });
    }),
  );
});
