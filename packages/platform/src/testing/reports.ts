import type { Mutant, MutantStatus, ScoreReport } from "@proctor/core";

export function mutant(id: string, status: MutantStatus, more: Partial<Mutant> = {}): Mutant {
  return {
    id,
    status,
    mutatorName: "arithmetic",
    location: { start: { line: 1, column: 3 }, end: { line: 1, column: 4 } },
    replacement: "-",
    description: `Fault ${id}`,
    ...more,
  };
}

export function reportOf(
  files: Record<string, Mutant[]>,
  details: Partial<ScoreReport["proctor"]> = {},
): ScoreReport {
  return {
    schemaVersion: "2",
    thresholds: { high: 80, low: 60 },
    framework: { name: "Proctor" },
    files: Object.fromEntries(
      Object.entries(files).map(([path, mutants]) => [
        path,
        { language: "python" as const, source: "a + b\n", mutants },
      ]),
    ),
    testFiles: {},
    proctor: {
      runners: [{ name: "pytest", version: "9.0.0", directory: "." }],
      skippedFiles: [],
      flakyTests: [],
      wholeRepository: true,
      unsampled: 0,
      reused: 0,
      seconds: 1,
      ...details,
    },
  };
}
