import { z } from "zod";
import { type Verdict, editOfBytes } from "../fault.ts";
import { type Tool, packageFolder, verdictOf, workersFlag } from "./tool.ts";

/** It starts a whole pytest for each fault. */
const SAMPLE = 0.25;

const outcomeSchema = z.object({
  status: z.string(),
  mutant: z.object({
    operator: z.string(),
    range: z.tuple([z.int(), z.int()]),
    replacement: z.string(),
  }),
});
const reportSchema = z.object({ outcomes: z.array(outcomeSchema) });

const VERDICTS: Record<string, Verdict> = {
  killed: "caught",
  timed_out: "timeout",
  survived: "missed",
  // It looks for equivalents among the faults that have run and survived.
  equivalent: "missed",
  skipped: "skipped",
  errored: "error",
};

/** Its type filter is off: that spends time on faults that run no test, and so do not count. */
export const fermut: Tool = {
  name: "fermut",
  runners: ["pytest"],
  effort: "slow",
  packages: () => ["fermut==0.6.1", "pytest-cov==7.1.0"],
  commands(job) {
    const tests = `--tests=${job.project.tests}`;
    const flags = [
      tests,
      `--sample=${SAMPLE}`,
      "--no-fail",
      "--no-ty-filter",
      ...workersFlag("--jobs", job),
    ];
    return [
      ["fermut", "coverage", `--source=${packageFolder(job.project)}`, tests],
      ...job.project.files.map((file) => ["fermut", "run", file, `--json=${file}.json`, ...flags]),
    ];
  },
  findings: ({ project, read, source }) => ({
    faults: project.files.flatMap((file) =>
      reportSchema.parse(JSON.parse(read(`${file}.json`))).outcomes.map(({ status, mutant }) => ({
        file,
        operator: mutant.operator,
        verdict: verdictOf(status, VERDICTS),
        edit: editOfBytes(source(file), ...mutant.range, mutant.replacement),
      })),
    ),
  }),
};
