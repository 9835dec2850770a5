import { relative, resolve } from "node:path";
import { z } from "zod";
import { type Verdict, editOfBytes } from "../fault.ts";
import { type Tool, verdictOf, workersFlag } from "./tool.ts";

const resultSchema = z.object({
  // An error is an object that holds its message.
  status: z.string().catch("Error"),
  mutant: z.object({
    file_path: z.string(),
    byte_offset: z.int(),
    byte_length: z.int(),
    mutated_text: z.string(),
    mutator_name: z.string(),
  }),
});
const reportSchema = z.object({ results: z.array(resultSchema) });

const VERDICTS: Record<string, Verdict> = {
  Killed: "caught",
  Timeout: "timeout",
  Survived: "missed",
  NoCoverage: "uncovered",
  Error: "error",
};

export const fest: Tool = {
  name: "fest-mutate",
  runners: ["pytest"],
  effort: "once",
  packages: () => ["fest-mutate==0.1.3", "pytest-cov==7.1.0"],
  commands: (job) => [
    [
      "fest",
      "run",
      ...job.project.files.map((file) => `--source=${file}`),
      "--output=json",
      ...workersFlag("--workers", job),
    ],
  ],
  findings: ({ cwd, stdout, source }) => ({
    faults: reportSchema.parse(JSON.parse(stdout)).results.map(({ status, mutant }) => {
      const file = relative(cwd, resolve(cwd, mutant.file_path));
      const end = mutant.byte_offset + mutant.byte_length;
      const edit = editOfBytes(source(file), mutant.byte_offset, end, mutant.mutated_text);
      return { file, operator: mutant.mutator_name, verdict: verdictOf(status, VERDICTS), edit };
    }),
  }),
};
