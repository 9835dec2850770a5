import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { Notebook } from "./notebook.ts";

it("reuses a measurement only when resuming under the same conditions", async () => {
  const folder = mkdtempSync(join(tmpdir(), "notebook-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  let taken = 0;
  const record = (resume: boolean, conditions: string) =>
    new Notebook(folder, resume).record({
      name: "project/tool/run",
      conditions,
      schema: z.number(),
      take: async () => ++taken,
    });
  expect(await record(true, "first build")).toEqual({ value: 1 });
  expect(await record(true, "first build")).toEqual({ value: 1 });
  expect(await record(false, "first build")).toEqual({ value: 2 });
  expect(await record(true, "second build")).toEqual({ value: 3 });
});
