import type { ReportFile, ScoreReport } from "@proctor/core";
import { languageOf } from "../discovery/source-paths.ts";
import { findFaults } from "../faults/find-faults.ts";

/** A file's real faults, as if no test noticed any. Undefined where the engine leaves it out. */
export async function allMissedIn(path: string, text: string): Promise<ReportFile | undefined> {
  const language = languageOf(path);
  const found = language && (await findFaults({ path, language, text }));
  if (!language || !found || "skipReason" in found) return undefined;
  const mutants = found.faults.map((fault) => ({
    id: fault.id,
    mutatorName: fault.operator,
    location: fault.location,
    replacement: fault.replacement,
    description: fault.description,
    status: "Survived" as const,
    ...(fault.enclosing !== undefined && { enclosing: fault.enclosing }),
  }));
  return { language, source: text, mutants };
}

export function reportOfFiles(files: [path: string, file: ReportFile | undefined][]): ScoreReport {
  return {
    schemaVersion: "2",
    thresholds: { high: 80, low: 60 },
    framework: { name: "Proctor" },
    files: Object.fromEntries(files.flatMap(([path, file]) => (file ? [[path, file]] : []))),
    testFiles: {},
    proctor: {
      runners: [],
      skippedFiles: files.flatMap(([path, file]) => (file ? [] : [{ path, reason: "Left out" }])),
      flakyTests: [],
      wholeRepository: true,
      unsampled: 0,
      reused: 0,
      seconds: 0,
    },
  };
}
