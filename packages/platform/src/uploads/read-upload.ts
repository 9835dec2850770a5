import { UPLOADED, scoreReportSchema, sourceLines, type ScoreReport } from "@proctor/core";
import { z } from "zod";
import { InvalidInputError } from "../access/errors.ts";
import { fromOpenReport, openReportSchema, type Upload } from "./open-report.ts";

const MOST_FILES = 10_000;
const MOST_FAULTS = 100_000;
const LONGEST_PATH = 500;
const LONGEST_SENTENCE = 1000;
/** Listing every mistake of a large report would take many times its size. */
const MOST_EXPLAINED_FAULTS = 1000;

const scoreOnly = z.object({ mutationScore: z.number().min(0).max(100) });

/** Reads what a stranger's program sent: Proctor's report, another tool's, or a score alone. */
export function readUpload(data: unknown): Upload {
  const { files, testFiles, proctor, mutationScore } = Object(data) as Record<string, unknown>;
  if (files === undefined && mutationScore !== undefined) {
    const { mutationScore: score } = parse(scoreOnly, data, 0);
    return { ...fromOpenReport({ files: {} }), score };
  }
  const faults = countFaults(files);
  if (Object.keys(Object(testFiles) as object).length > MOST_FILES) refuse("has too many files");
  const upload =
    proctor === undefined
      ? fromOpenReport(parse(openReportSchema, data, faults))
      : { tool: "Uploaded", report: withOwnIds(parse(scoreReportSchema, data, faults)) };
  checkPlaces(upload.report);
  return upload;
}

function countFaults(files: unknown): number {
  const all = Object.values(Object(files) as Record<string, { mutants?: unknown } | null>);
  if (all.length > MOST_FILES) refuse(`has more than ${MOST_FILES} files`);
  const lists = all.map((file) => file?.mutants).filter((mutants) => Array.isArray(mutants));
  const faults = lists.reduce((sum, mutants) => sum + mutants.length, 0);
  return faults > MOST_FAULTS ? refuse(`has more than ${MOST_FAULTS} faults`) : faults;
}

function parse<T>(schema: z.ZodType<T>, data: unknown, faults: number): T {
  if (faults > MOST_EXPLAINED_FAULTS && !z.validate(schema, data))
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

function checkPlaces({ files }: ScoreReport): void {
  for (const [path, { source, mutants }] of Object.entries(files)) {
    if (path === "" || path.length > LONGEST_PATH || /[\p{Cc}\p{Cs}]/u.test(path))
      refuse("has a path that is empty, too long or unprintable");
    const lines = sourceLines(source);
    const lastLine = lines.positionAt(source.length).line;
    for (const { start, end } of mutants.map(({ location }) => location)) {
      const [from, to] = [lines.offsetAt(start), lines.offsetAt(end)];
      if (from > to || start.line > end.line || end.line > lastLine || to > source.length)
        refuse(`has a fault outside the source of ${path}`);
    }
  }
}

function refuse(problem: string): never {
  throw new InvalidInputError(`The report ${problem.slice(0, 600)}.`);
}
