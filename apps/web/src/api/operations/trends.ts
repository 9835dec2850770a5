import { getTrends } from "@proctor/platform";
import { z } from "zod";
import { operation } from "../operation.ts";
import { toTime } from "../read-input.ts";
import { linkedRun, runSchema } from "./run-schema.ts";

const point = z.object({
  runId: z.string(),
  number: z.int(),
  at: z.date(),
  score: z.number().nullable(),
  open: z.object({ high: z.int(), medium: z.int(), low: z.int() }),
  opened: z.int(),
  caught: z.int(),
  removed: z.int(),
});

const trendsSchema = z
  .object({
    branch: z.string().nullable(),
    branches: z.array(z.string()).describe("Those that have a score, and series of uploads."),
    head: runSchema.nullable(),
    points: z
      .array(point)
      .describe("Oldest first, and at most 60: one may stand for several runs."),
    runsInPeriod: z.int(),
    startingScore: z.number().nullable(),
    dismissed: z.int(),
    weakestFiles: z.array(z.object({ path: z.string(), open: z.int() })),
  })
  .meta({ id: "Trends" });

export const TREND_OPERATIONS = [
  operation(
    {
      id: "getTrends",
      summary: "Read a branch's score and open findings over time",
      method: "GET",
      path: "/repositories/{repositoryId}/trends",
      scope: "read",
      query: z.object({
        branch: z.string().optional(),
        since: z
          .union([z.iso.date(), z.iso.datetime({ offset: true })])
          .transform(toTime)
          .optional(),
      }),
      response: trendsSchema,
    },
    async ({ viewer, params, query: { branch, since } }) => {
      const view = { branch, since: since ?? null };
      const trends = await getTrends(viewer, params.repositoryId, view);
      return { ...trends, head: trends.head && linkedRun(trends.head) };
    },
  ),
];
