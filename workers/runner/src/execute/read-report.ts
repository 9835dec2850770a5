import { RunFailure, type ScoreReport, scoreReportSchema } from "@proctor/core";
import { readUntrustedFile } from "@proctor/sandbox";
import { z } from "zod";
import { megabytes } from "./limits.ts";
import { parseJson } from "./parse-json.ts";

export const SMALLER_RUN_ADVICE = "Score less at a time, with `score.paths` in proctor.yaml.";

const FULLY_EXPLAINED_BYTES = 50_000;
const MOST_PARTS = 8_000_000;
const MOST_FILES = 100_000;

/** The repository's code could write where the report is, so nothing about it is taken on trust. */
export async function readReport(path: string, maxBytes: number): Promise<ScoreReport> {
  const file = await readUntrustedFile(path, maxBytes);
  if ("problem" in file) {
    if (file.problem === "not-a-file") throw unreadable("It is missing, or is not a plain file.");
    const message = `The report is larger than ${megabytes(maxBytes)}.`;
    throw new RunFailure({ kind: "limit-reached", message, advice: SMALLER_RUN_ADVICE });
  }
  const data = hasTooManyParts(file.bytes) ? undefined : parseJson(file.bytes.toString());
  // Listing every mistake in a large file would take many times its size.
  if (file.bytes.length > FULLY_EXPLAINED_BYTES && !isReport(data)) {
    throw unreadable("It is not in the form of a report.");
  }
  const parsed = scoreReportSchema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw unreadable(`${issue?.path.join(".") || "The whole file"}: ${issue?.message}`.slice(0, 500));
}

/** An object in JSON takes three bytes, and twenty times that once it is read. */
function hasTooManyParts(bytes: Buffer): boolean {
  let parts = 0;
  for (const opening of "{[") {
    for (let at = bytes.indexOf(opening); at >= 0; at = bytes.indexOf(opening, at + 1)) {
      if ((parts += 1) > MOST_PARTS) return true;
    }
  }
  return false;
}

/** Stops at a list's first mistake, though not at a table's. */
function isReport(data: unknown): boolean {
  const { files, testFiles } = Object(data) as Record<string, unknown>;
  const isTooWide = [files, testFiles].some(
    (table) => typeof table !== "object" || Object.keys(table ?? {}).length > MOST_FILES,
  );
  return !isTooWide && z.validate(scoreReportSchema, data);
}

function unreadable(detail: string): RunFailure {
  return new RunFailure({
    kind: "internal",
    message: "The scorer finished, but its report cannot be read.",
    details: [detail],
    advice: "Run it again. If it happens again, try `proctor score` in a clone of the repository.",
  });
}
