import { posix } from "node:path";
import type { Mutant, ScoreReport } from "@proctor/core";
import { type Reach, type Test, actsOnLoad } from "../baseline/baseline.ts";
import type { Project, SkippedFile } from "../discovery/discover.ts";
import type { Fault } from "../faults/fault.ts";
import type { FaultVerdict } from "../verdicts/verdict.ts";

export interface ScoredProject {
  project: Project;
  version: string;
  tests: readonly Test[];
  testMs: number;
  reachOf(fault: Fault): Reach | undefined;
}

export interface ReportParts {
  projects: readonly ScoredProject[];
  verdicts: ReadonlyMap<Fault, FaultVerdict>;
  skippedFiles: SkippedFile[];
  wholeRepository: boolean;
  paths?: string[];
  unsampled: number;
  reused: number;
  seconds: number;
  testSeconds: number;
}

export function buildReport({ projects, verdicts, ...details }: ReportParts): ScoreReport {
  const testIds = new Map<Test, string>();
  const testFiles = new Map<string, ScoreReport["testFiles"][string]>();
  const flakyTests: string[] = [];
  for (const { project, tests } of projects) {
    for (const test of tests) {
      const id = String(testIds.size);
      const path = posix.join(project.directory, test.file.path);
      const file = testFiles.get(path) ?? { tests: [] };
      file.tests.push({ id, name: test.name });
      testFiles.set(path, file);
      testIds.set(test, id);
      if (test.flaky) flakyTests.push(`${path} > ${test.name}`);
    }
  }

  const idsOf = (tests: readonly Test[]): string[] =>
    tests.flatMap((test) => testIds.get(test) ?? []);
  const toMutant = (fault: Fault, reach: Reach | undefined): Mutant => {
    const { id, operator, location, replacement, description, enclosing, skipReason } = fault;
    const verdict: FaultVerdict = verdicts.get(fault) ?? {
      status: skipReason ? "Ignored" : "Pending",
    };
    return {
      id,
      mutatorName: operator,
      location,
      replacement,
      description,
      enclosing,
      status: verdict.status,
      statusReason: skipReason ?? verdict.reason,
      killedBy: verdict.killer && idsOf([verdict.killer]),
      coveredBy: verdict.status === "Survived" ? idsOf(reach?.tests ?? []) : undefined,
      static: (reach && actsOnLoad(reach)) || undefined,
    };
  };

  const files = projects.flatMap((scored) =>
    scored.project.files.map(({ source, faults }) => {
      const mutants = faults.map((fault) => toMutant(fault, scored.reachOf(fault)));
      return [source.path, { language: source.language, source: source.text, mutants }] as const;
    }),
  );
  const runners = projects.map(({ project, version }) => ({
    name: project.runner.name,
    version,
    directory: project.directory,
  }));
  return {
    schemaVersion: "2",
    thresholds: { high: 80, low: 60 },
    framework: { name: "Proctor" },
    files: Object.fromEntries(files),
    testFiles: Object.fromEntries(testFiles),
    proctor: { runners, flakyTests, ...details },
  };
}
