import { tally } from "@proctor/core";
import { afterEach, expect, test, vi } from "vitest";
import { drawable } from "./drawable.ts";
import { previewResponse } from "./preview-response.tsx";

const MIXED = tally([{ status: "Killed" }, { status: "Survived" }, { status: "Pending" }]);

afterEach(() => vi.unstubAllGlobals());

test.each([
  ["text that the font lacks", { title: "队/магазин 🎉", detail: "機能/é", tally: MIXED }],
  ["no run", { title: "a".repeat(140), detail: null, tally: null }],
  ["no fault judged", { title: "team/shop", detail: "main", tally: tally([]) }],
])("a preview with %s is a PNG of 1200 by 630, drawn with no request", async (_, preview) => {
  const asked = [];
  const realFetch = fetch;
  vi.stubGlobal("fetch", (url) => {
    if (String(url).startsWith("data:")) return realFetch(url);
    asked.push(url);
    return Promise.reject(new Error("No network"));
  });
  const png = Buffer.from(await (await previewResponse(preview)).arrayBuffer());
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1200, 630]);
  expect(asked).toEqual([]);
});

test("accents are dropped, other letters are marked, and long text is cut", () => {
  expect(drawable("café/🎉", 10)).toBe("cafe/?");
  expect(drawable("release/2026-12", 10)).toBe("release...");
});
