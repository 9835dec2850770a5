import { relative, resolve } from "node:path";
import { z } from "zod";
import type { Verdict } from "../fault.ts";
import { type Tool, verdictOf, workersFlag } from "./tool.ts";

const reportSchema = z.object({
  results: z.array(z.object({ file_path: z.string(), operator: z.string(), status: z.string() })),
});

const VERDICTS: Record<string, Verdict> = {
  zapped: "caught",
  timeout: "timeout",
  survived: "missed",
  error: "error",
  pardoned: "skipped",
};

/** Its report describes each edit only in words, so there is nothing to replay. */
export const gremlins: Tool = {
  name: "pytest-gremlins",
  runners: ["pytest"],
  effort: "slow",
  packages: () => ["pytest-gremlins==1.12.2"],
  commands: (job) => [
    [
      "pytest",
      "--gremlins",
      `--gremlin-targets=${job.project.files.join(",")}`,
      "--gremlin-report=json",
      ...workersFlag("--gremlin-workers", job),
    ],
  ],
  findings: ({ cwd, read }) => ({
    faults: reportSchema
      .parse(JSON.parse(read("coverage/gremlins/gremlins.json")))
      .results.map((result) => ({
        file: relative(cwd, resolve(cwd, result.file_path)),
        operator: result.operator,
        verdict: verdictOf(result.status, VERDICTS),
      })),
  }),
};
