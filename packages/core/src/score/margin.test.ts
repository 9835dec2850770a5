import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatMargin, scoreMargin } from "./margin.ts";

test("a small part of a large whole has Wilson's interval", () => {
  const margin = scoreMargin({ caught: 80, missed: 20 }, 1e9);
  expect(margin.low).toBeCloseTo(71.12, 2);
  expect(margin.high).toBeCloseTo(86.66, 2);
  expect(formatMargin(margin)).toBe("71% to 87%");
});

test("the margin narrows as the sample nears the whole", () => {
  const shown = (unsampled) => formatMargin(scoreMargin({ caught: 80, missed: 20 }, unsampled));
  expect([900, 100, 1].map(shown)).toEqual(["71% to 87%", "73% to 85%", "79% to 81%"]);
});

test("a sample with nothing missed does not promise 100%", () => {
  expect(formatMargin(scoreMargin({ caught: 10, missed: 0 }, 1000))).toBe("72% to 100%");
});

test("there is no margin without a sample or without a score", () => {
  expect(scoreMargin({ caught: 3, missed: 1 }, 0)).toBeNull();
  expect(scoreMargin({ caught: 0, missed: 0 }, 5)).toBeNull();
});

test("the margin holds the score, and only scores that are still possible", async () => {
  const size = fc.integer({ min: 1, max: 5000 });
  await fc.assert(
    fc.asyncProperty(fc.nat(500), size, size, async (caught, missed, unsampled) => {
      const { low, high } = scoreMargin({ caught, missed }, unsampled);
      const all = caught + missed + unsampled;
      const rising = [(100 * caught) / all, low, (100 * caught) / (caught + missed), high];
      rising.push((100 * (caught + unsampled)) / all);
      expect(rising.every((value, at) => at === 0 || value >= rising[at - 1] - 1e-9)).toBe(true);
    }),
    { seed: 1 },
  );
});

test.each([
  [400, 300, 60],
  [400, 380, 100],
  [120, 60, 90],
])(
  "of %i faults with %i caught, samples of %i hold the truth about 95%% of the time",
  (all, caught, size) => {
    const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
    let chance = 0;
    for (let drawn = 0; drawn <= size; drawn += 1) {
      const { low, high } = scoreMargin({ caught: drawn, missed: size - drawn }, all - size);
      if (low <= (100 * caught) / all && (100 * caught) / all <= high) {
        chance += (choose(caught, drawn) * choose(all - caught, size - drawn)) / choose(all, size);
      }
    }
    expect(chance).toBeGreaterThan(0.93);
    expect(chance).toBeLessThan(0.98);
  },
);
