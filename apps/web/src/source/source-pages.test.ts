import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_PAGE_FAULTS, MAX_PAGE_LINES, sourcePages } from "./source-pages.ts";

const at = (...lines) => lines.map((line, id) => ({ line, id }));
const linesOf = ({ ranges }) =>
  ranges.flatMap(({ from, to }) => Array.from({ length: to - from + 1 }, (_, n) => from + n));

test("faults come with three lines around them, and near ones share their lines", () => {
  const [page] = sourcePages(at(2, 10, 50, 99), { lineCount: 100, wholeFile: false });
  expect(page.ranges).toEqual([
    { from: 1, to: 13 },
    { from: 47, to: 53 },
    { from: 96, to: 100 },
  ]);
});

test("a file with no fault to show has no page, unless all of it is asked for", () => {
  expect(sourcePages([], { lineCount: 9, wholeFile: false })).toEqual([]);
  expect(sourcePages([], { lineCount: 9, wholeFile: true })[0].ranges).toEqual([
    { from: 1, to: 9 },
  ]);
});

test("pages are bounded, and show every fault once, under a line that they show", async () => {
  const files = fc.constantFrom(1, 40, 5000).chain((lineCount) =>
    fc.record({
      lineCount: fc.constant(lineCount),
      wholeFile: fc.boolean(),
      lines: fc.array(fc.integer({ min: 1, max: lineCount }), { maxLength: 2000, size: "max" }),
    }),
  );
  await fc.assert(
    fc.property(files, ({ lines, ...options }) => {
      const faults = at(...lines.toSorted((a, b) => a - b));
      const pages = sourcePages(faults, options);
      const faultsOf = (page) => linesOf(page).flatMap((line) => page.faultsByLine.get(line) ?? []);
      expect(pages.flatMap(faultsOf)).toEqual(faults);
      for (const page of pages) {
        expect(linesOf(page).length).toBeLessThanOrEqual(MAX_PAGE_LINES);
        expect(faultsOf(page).length).toBeLessThanOrEqual(MAX_PAGE_FAULTS);
      }
      if (options.wholeFile) expect(new Set(pages.flatMap(linesOf)).size).toBe(options.lineCount);
    }),
    { seed: 1, numRuns: 40 },
  );
});
