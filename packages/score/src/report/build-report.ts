import { posix } from "node:path";
import type { Mutant, ReportedProject, ScoreReport } from "@proctor/core";
import { type Reach, type Test, actsOnLoad } from "../baseline/baseline.ts";
import { type Listing, pathInTree } from "../discovery/find-sources.ts";
import type { ScoredFile } from "../discovery/read-sources.ts";
import type { Fault } from "../faults/fault.ts";
import type { SkippedFile, Suite } from "../projects/find-projects.ts";
import type { FaultVerdict } from "../verdicts/verdict.ts";

export interface ScoredSuite {
  suite: Suite;
  files: readonly ScoredFile[];
  version: string;
  tests: readonly Test[];
  testMs: number;
  reachOf(fault: Fault): Reach | undefined;
}

export interface ReportParts {
  tree: Listing;
  suites: readonly ScoredSuite[];
  projects: ReportedProject[];
  verdicts: ReadonlyMap<Fault, FaultVerdict>;
  skippedFiles: SkippedFile[];
  /** Whether a file was asked about, were there a way to score it. */
  isInScope: (path: string) => boolean;
  /** As the user gave them. With none, source was looked for everywhere. */
  paths: readonly string[];
  unsampled: number;
  reused: number;
  seconds: number;
}

export function buildReport(parts: ReportParts): ScoreReport {
  const { tree, suites, verdicts, skippedFiles, isInScope, paths, ...details } = parts;
  const testIds = new Map<Test, string>();
  const testFiles = new Map<string, ScoreReport["testFiles"][string]>();
  const flakyTests: string[] = [];
  for (const { suite, tests } of suites) {
    for (const test of tests) {
      const id = String(testIds.size);
      const path = posix.join(suite.directory, test.file.path);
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

  const files = suites.flatMap((scored) =>
    scored.files.map(({ source, faults }) => {
      const mutants = faults.map((fault) => toMutant(fault, scored.reachOf(fault)));
      return [source.path, { language: source.language, source: source.text, mutants }] as const;
    }),
  );
  const runners = suites.map(({ suite, version }) => ({
    name: suite.runner.name,
    version,
    directory: suite.directory,
  }));
  const recalledTests = [...testIds.keys()].filter(({ isRecalled }) => isRecalled).length;
  const skippedOnce = new Map(skippedFiles.toReversed().map((file) => [file.path, file]));
  return {
    schemaVersion: "2",
    thresholds: { high: 80, low: 60 },
    framework: { name: "Proctor" },
    files: Object.fromEntries(files),
    testFiles: Object.fromEntries(testFiles),
    proctor: {
      runners,
      flakyTests,
      ...details,
      skippedFiles: [...skippedOnce.values()]
        .reverse()
        .map((file) => ({ ...file, gap: (file.gap && isInScope(file.path)) || undefined })),
      wholeRepository: paths.length === 0,
      ...(paths.length > 0 && { paths: paths.map((path) => pathInTree(tree, path)) }),
      ...(recalledTests > 0 && { recalledTests }),
      testSeconds: Math.round(suites.reduce((sum, { testMs }) => sum + testMs, 0)) / 1000,
    },
  };
}
