import { RunFailure, type ScoreReport, scoreReportSchema } from "@proctor/core";
import { megabytes } from "./limits.ts";
import { readUntrustedFile } from "./read-untrusted-file.ts";

export const SMALLER_RUN_ADVICE = "Score less at a time, with `score.paths` in proctor.yaml.";

/** The repository's code could write where the report is, so nothing about it is taken on trust. */
export async function readReport(path: string, maxBytes: number): Promise<ScoreReport> {
  const file = await readUntrustedFile(path, maxBytes);
  if ("problem" in file) {
    if (file.problem === "not-a-file") throw unreadable("It is missing, or is not a plain file.");
    const message = `The report is larger than ${megabytes(maxBytes)}.`;
    throw new RunFailure({ kind: "limit-reached", message, advice: SMALLER_RUN_ADVICE });
  }
  const parsed = scoreReportSchema.safeParse(parseJson(file.bytes.toString()));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw unreadable(`${issue?.path.join(".") || "The whole file"}: ${issue?.message}`.slice(0, 500));
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function unreadable(detail: string): RunFailure {
  return new RunFailure({
    kind: "internal",
    message: "The scorer finished, but its report cannot be read.",
    details: [detail],
    advice: "Run it again. If it happens again, try `proctor score` in a clone of the repository.",
  });
}
