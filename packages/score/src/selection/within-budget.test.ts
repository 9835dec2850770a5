import * as fc from "fast-check";
import { expect, test } from "vitest";
import { withinBudget } from "./within-budget.ts";

test("it does all that fits, or else a first part that nearly fills the time", async () => {
  const fills = fc.asyncProperty(
    fc.nat(3000),
    fc.integer({ min: 1, max: 20 }),
    async (count, ms) => {
      const items = Array.from({ length: count }, (_, index) => index);
      const done = [];
      const msLeft = () => 10_000 - ms * done.length;
      const left = await withinBudget({
        items,
        prioritize: async () => items,
        mostMs: () => 30 * ms,
        leastRound: 2,
        doRound: async (round) => void done.push(...round),
        msLeft,
      });
      expect([...done, ...left]).toEqual(items);
      expect(msLeft()).toBeGreaterThanOrEqual(0);
      if (left.length > 0) expect(msLeft()).toBeLessThan(3 * ms);
      if (count * ms < 10_000) expect(left).toEqual([]);
    },
  );
  await fc.assert(fills, { seed: 1 });
});
