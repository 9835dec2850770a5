import { scoreReportSchema } from "@proctor/core";
import { cancelRun, getRepository, getRun, getRunReport } from "@proctor/platform";
import { startRun, uploadReport } from "@proctor/platform";
import { z } from "zod";
import { operation } from "../operation.ts";
import { pageQuery, pageSchema, readPage } from "../paging.ts";
import { toTime } from "../read-input.ts";
import { linkedRun, runSchema, runStatus } from "./run-schema.ts";

const upload = z.object({
  branch: z.string(),
  module: z.string().optional().describe("A part of the repository with a history of its own."),
  commit: z
    .object({
      sha: z.string().regex(/^(?:[\da-f]{40}|[\da-f]{64})$/),
      subject: z.string().max(500),
      committedAt: z.iso.datetime({ offset: true }).transform(toTime),
    })
    .optional(),
  report: z.looseObject({}).describe("In the mutation-testing-report-schema."),
});

export const RUN_OPERATIONS = [
  operation(
    {
      id: "listRuns",
      summary: "List scores or checks, newest first",
      method: "GET",
      path: "/repositories/{repositoryId}/runs",
      scope: "read",
      query: pageQuery.extend({
        kind: z.enum(["score", "check"]).default("score"),
        branch: z.string().optional(),
        origin: z.enum(["branch", "pull_request", "merge_group", "upload"]).optional(),
        status: runStatus.optional(),
      }),
      response: pageSchema(runSchema),
    },
    ({ viewer, params, query: { status, ...query } }) =>
      readPage(
        query,
        { schema: z.int32(), of: ({ number }: { number: number }) => number },
        async (before, limit) => {
          const filters = { ...query, statuses: status && [status], before, limit };
          return (await getRepository(viewer, params.repositoryId, filters)).runs.map(linkedRun);
        },
      ),
  ),
  operation(
    {
      id: "startRun",
      summary: "Score the default branch's latest commit",
      method: "POST",
      path: "/repositories/{repositoryId}/runs",
      scope: "run",
      body: z.object({}),
      status: 202,
      response: runSchema,
    },
    async ({ viewer, params }) => linkedRun(await startRun(viewer, params)),
  ),
  operation(
    {
      id: "uploadReport",
      summary: "Store a score that was made elsewhere. A retry returns the same run.",
      method: "POST",
      path: "/repositories/{repositoryId}/uploads",
      scope: "upload",
      body: upload,
      response: z.object({ run: runSchema, isNew: z.boolean() }),
    },
    async ({ viewer, params, body }) => {
      const { run, isNew } = await uploadReport(viewer, params.repositoryId, body);
      return { run: linkedRun(run), isNew };
    },
  ),
  operation(
    {
      id: "getRun",
      summary: "Read a run",
      method: "GET",
      path: "/runs/{runId}",
      scope: "read",
      response: runSchema,
    },
    async ({ viewer, params }) => linkedRun(await getRun(viewer, params.runId)),
  ),
  operation(
    {
      id: "cancelRun",
      summary: "Cancel a run that has not ended",
      method: "POST",
      path: "/runs/{runId}/cancel",
      scope: "run",
    },
    ({ viewer, params }) => cancelRun(viewer, params.runId),
  ),
  operation(
    {
      id: "getReport",
      summary: "Read a score's whole report, with its source",
      method: "GET",
      path: "/runs/{runId}/report",
      scope: "read",
      response: scoreReportSchema,
    },
    ({ viewer, params }) => getRunReport(viewer, params.runId),
  ),
];
