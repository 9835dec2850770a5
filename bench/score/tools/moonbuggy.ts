import { z } from "zod";
import { type Edit, type Verdict, offsetAt } from "../fault.ts";
import { type Tool, packageFolder, verdictOf, workersFlag } from "./tool.ts";

const resultSchema = z.object({
  file: z.string(),
  line: z.int(),
  operator: z.string(),
  status: z.string(),
  original: z.string(),
  mutated: z.string(),
});

const VERDICTS: Record<string, Verdict> = {
  KILLED: "caught",
  KILLED_BY_ERROR: "caught",
  TIMEOUT: "timeout",
  SURVIVED: "missed",
  NO_COVERAGE: "uncovered",
  SUSPICIOUS: "error",
  SKIPPED: "skipped",
};

/** It gives the line before and after, without its indentation. */
function editOfLine(source: string, result: z.infer<typeof resultSchema>): Edit | undefined {
  const start = source.indexOf(result.original, offsetAt(source, { line: result.line, column: 1 }));
  if (start < 0) return undefined;
  return { start, end: start + result.original.length, replacement: result.mutated };
}

export const moonbuggy: Tool = {
  name: "moonbuggy",
  runners: ["pytest"],
  effort: "once",
  packages: () => ["moonbuggy==0.2.0"],
  commands: (job) => [
    [
      "moonbuggy",
      `--source=${packageFolder(job.project)}`,
      ...job.project.files.map((file) => `--include=${file}`),
      "--quiet",
      ...workersFlag("--jobs", job),
    ],
  ],
  exitCodes: [0, 1],
  findings: ({ read, source }) => ({
    faults: read(".moonbuggy/results.jsonl")
      .split("\n")
      .filter(Boolean)
      .map((line) => resultSchema.parse(JSON.parse(line)))
      .map((result) => ({
        file: result.file,
        operator: result.operator,
        verdict: verdictOf(result.status, VERDICTS),
        edit: editOfLine(source(result.file), result),
      })),
  }),
};
