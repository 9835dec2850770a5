import * as fc from "fast-check";
import { expect, test } from "vitest";
import { resultsView } from "./results-view.ts";

test("defaults stay out of the address", () => {
  const view = resultsView("/runs/1", { show: "caught" });
  expect(view.href({ page: 2 })).toBe("/runs/1?show=caught&page=2");
  expect(view.href({ show: "missed" })).toBe("/runs/1");
});

test("mistyped and repeated filters fall back to their defaults", () => {
  const view = resultsView("/runs/1", {
    show: "nope",
    page: "-3",
    listPage: "x",
    file: ["a", "b"],
  });
  expect(view).toMatchObject({ show: "missed", page: 1, listPage: 1, file: "" });
});

test("any file name survives the trip through the address", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (name) => {
      const file = `src/a&b#c?%20 ${name}`;
      const url = new URL(resultsView("/runs/1", {}).href({ file }), "http://localhost");
      expect(resultsView(url.pathname, Object.fromEntries(url.searchParams)).file).toBe(file);
    }),
    { seed: 1 },
  );
});
