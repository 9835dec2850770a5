import { UPLOADED, scoreReportSchema, type ScoreReport } from "@proctor/core";
import { z } from "zod";
import { isExplainable, refuse, requireSound, requireWithinBounds } from "./bounds.ts";
import { fromOpenReport, openReportSchema, type Upload } from "./open-report.ts";

const LONGEST_SENTENCE = 1000;

const scoreOnly = z.object({ mutationScore: z.number().min(0).max(100) });

/** Reads what a stranger's program sent: Proctor's report, another tool's, or a score alone. */
export function readUpload(data: unknown): Upload {
  const { files, testFiles, proctor, mutationScore } = Object(data) as Record<string, unknown>;
  if (files === undefined && mutationScore !== undefined) {
    const { mutationScore: score } = parse(scoreOnly, data);
    return { ...fromOpenReport({ files: {} }), score };
  }
  requireWithinBounds(files, testFiles);
  const upload =
    proctor === undefined
      ? fromOpenReport(parse(openReportSchema, data))
      : { tool: "Uploaded", report: withOwnIds(parse(scoreReportSchema, data)) };
  requireSound(upload.report);
  return upload;
}

function parse<T>(schema: z.ZodType<T>, data: unknown): T {
  if (!isExplainable(data) && !z.validate(schema, data))
    refuse("is not in the mutation-testing-report-schema");
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  return refuse(`is not valid at ${issue?.path.join(".") || "its top"}: ${issue?.message}`);
}

function withOwnIds(report: ScoreReport): ScoreReport {
  const mutants = Object.values(report.files).flatMap((file) => file.mutants);
  for (const mutant of mutants) {
    if (!/^\w{1,60}$/.test(mutant.id)) refuse("has a fault whose id is not one of Proctor's");
    mutant.id = mutant.id.startsWith(UPLOADED) ? mutant.id : UPLOADED + mutant.id;
    mutant.description = mutant.description.slice(0, LONGEST_SENTENCE);
  }
  if (new Set(mutants.map(({ id }) => id)).size < mutants.length) refuse("gives two faults one id");
  return report;
}
