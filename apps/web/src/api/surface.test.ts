import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { openApiDocument } from "./openapi.ts";
import { OPERATIONS } from "./operations.ts";
import { surfaceOf } from "./testing/surface.ts";

const SNAPSHOT = join(import.meta.dirname, "surface-v1.txt");

const surface = (operations) => surfaceOf(openApiDocument("https://proctor.example", operations));
const promised = () => readFileSync(SNAPSHOT, "utf8").split("\n").filter(Boolean);

function takenAway(operations) {
  const offered = new Set(surface(operations));
  return promised().filter((line) => !offered.has(line));
}

// It only ever adds, so it cannot be used to make a removal pass.
if (process.env.RECORD_SURFACE === "1")
  writeFileSync(SNAPSHOT, `${[...new Set([...promised(), ...surface()])].sort().join("\n")}\n`);

const changing = (id, change) =>
  OPERATIONS.map((each) => (each.id === id ? { ...each, ...change(each) } : each));

test("nothing has been taken from version 1", () => {
  expect(takenAway(OPERATIONS)).toEqual([]);
});

test("taking away a route, a parameter or a field is noticed", () => {
  expect(takenAway(OPERATIONS.filter(({ id }) => id !== "getRun"))).toContain(
    "getRun is GET /runs/{runId}, with scope read",
  );
  const noBranch = changing("listRuns", ({ query }) => ({ query: query.omit({ branch: true }) }));
  expect(takenAway(noBranch)).toContain("listRuns query.branch: string");
  const noIsNew = changing("uploadReport", ({ response }) => ({
    response: response.omit({ isNew: true }),
  }));
  expect(takenAway(noIsNew)).toContain("uploadReport 200.isNew: boolean");
});

test("adding one is not", () => {
  const more = { more: z.string().optional() };
  const grown = changing("uploadReport", ({ body, response }) => ({
    query: z.object(more),
    body: body.extend(more),
    response: response.extend(more),
  }));
  expect(takenAway([...grown, { ...OPERATIONS[0], id: "other", path: "/other" }])).toEqual([]);
});
