import { z } from "zod";
import { type Fault, type Verdict, offsetAt } from "../fault.ts";
import { type Output, verdictOf } from "./tool.ts";

const position = z.object({ line: z.int(), column: z.int() });
const mutantSchema = z.object({
  mutatorName: z.string(),
  status: z.string(),
  location: z.object({ start: position, end: position }),
  replacement: z.string().optional(),
});
const reportSchema = z.object({
  files: z.record(z.string(), z.object({ mutants: z.array(mutantSchema) })),
});

const VERDICTS: Record<string, Verdict> = {
  Killed: "caught",
  Timeout: "timeout",
  Survived: "missed",
  NoCoverage: "uncovered",
  CompileError: "error",
  RuntimeError: "error",
  Ignored: "skipped",
  Pending: "skipped",
};

/** Reads the mutation-testing-report-schema. Some tools give paths from the source root. */
export function faultsOfOpenReport(report: unknown, { project, source }: Output): Fault[] {
  return Object.entries(reportSchema.parse(report).files).flatMap(([path, { mutants }]) => {
    const file = project.files.find((name) => `/${name}`.endsWith(`/${path}`));
    if (!file) throw new Error(`The report has a file that was not asked for: ${path}`);
    const text = source(file);
    return mutants.map(({ mutatorName, status, location, replacement }) => ({
      file,
      operator: mutatorName,
      verdict: verdictOf(status, VERDICTS),
      edit:
        replacement === undefined
          ? undefined
          : {
              start: offsetAt(text, location.start),
              end: offsetAt(text, location.end),
              replacement,
            },
    }));
  });
}
