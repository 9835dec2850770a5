import { failureSchema, tallySchema } from "@proctor/core";
import type { Run } from "@proctor/platform";
import { z } from "zod";
import { pageUrl } from "../page-url.ts";

export const runStatus = z.enum(["held", "queued", "running", "succeeded", "failed", "cancelled"]);

export const runSchema = z
  .object({
    id: z.string(),
    url: z.string().describe("Its page in Proctor."),
    repositoryId: z.string(),
    kind: z.string().describe("`score` or `check`. Writers can also read others, such as `room`."),
    number: z.int(),
    origin: z.enum(["branch", "pull_request", "merge_group", "trial", "follow_up", "upload"]),
    status: runStatus,
    branch: z.string().nullable().describe("For an upload, the name of its series."),
    commit: z
      .object({ sha: z.string(), subject: z.string().nullable(), committedAt: z.date() })
      .nullable(),
    pullRequest: z.object({ number: z.int(), url: z.string() }).nullable(),
    tally: tallySchema.nullable().describe("A score's, once it has succeeded."),
    verdict: z.enum(["passed", "failed", "incomplete"]).nullable().describe("A check's."),
    failure: failureSchema.extend({ kind: z.string() }).nullable(),
    cancellation: z.string().nullable(),
    createdAt: z.date(),
    startedAt: z.date().nullable(),
    finishedAt: z.date().nullable(),
  })
  .meta({ id: "Run" });

export function linkedRun(run: Run): Run & { url: string } {
  return { ...run, url: pageUrl(`/runs/${run.id}`) };
}
