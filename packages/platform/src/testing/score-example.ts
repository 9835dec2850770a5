import { execFile } from "node:child_process";
import { cp, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { scoreReportSchema, type ScoreReport } from "@proctor/core";

const ROOT = join(import.meta.dirname, "../../../..");

/** Scores a copy of the bundled Python example with the CLI, and the pytest that `npm test` installs. */
export async function scoreExample(): Promise<ScoreReport> {
  const python = process.env.TEST_PYTHON ?? join(ROOT, ".tools/test-python/bin/python");
  const env = { ...process.env, PATH: [dirname(python), process.env.PATH].join(delimiter) };
  const cwd = await mkdtemp(join(tmpdir(), "proctor-sample-"));
  try {
    await cp(join(ROOT, "examples/python"), cwd, { recursive: true });
    const words = ["score", "--no-cache", "--workers", "1", "--report", "report.json"];
    await promisify(execFile)(join(ROOT, "bin/proctor"), words, { cwd, env });
    return scoreReportSchema.parse(JSON.parse(await readFile(join(cwd, "report.json"), "utf8")));
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}
