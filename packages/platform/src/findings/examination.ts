import { verdictOf, type ScoreReport } from "@proctor/core";
import { storableText } from "@proctor/db";
import type { GoneReason } from "./finding.ts";

export interface Place {
  findingId: string;
  path: string;
}

/** Where a run looked. Stored with each run. */
export interface Scope {
  /** Whether a file in neither list was looked for, and is not there. */
  wholeRepository: boolean;
  files: string[];
  skippedFiles: string[];
  /** Faults in `files` that got no verdict. */
  unjudged: string[];
}

/** What one run saw. */
export interface Examination {
  runId: string;
  scope: Scope;
  missed: Map<string, Place & { description: string }>;
  observe(place: Place): "missed" | "unexamined" | GoneReason;
}

export function isExamined(scope: Scope): (place: Place) => boolean {
  const files = new Set(scope.files);
  const skipped = new Set(scope.skippedFiles);
  const unjudged = new Set(scope.unjudged);
  return ({ findingId, path }) =>
    files.has(path) ? !unjudged.has(findingId) : scope.wholeRepository && !skipped.has(path);
}

/** Ids and paths take the form that Postgres stores, since they are compared with stored ones. */
export function examinationOf(runId: string, report: ScoreReport): Examination {
  const missed: Examination["missed"] = new Map();
  const caught = new Set<string>();
  const scope: Scope = {
    wholeRepository: report.proctor.wholeRepository,
    files: [],
    skippedFiles: report.proctor.skippedFiles.map(({ path }) => storableText(path)),
    unjudged: [],
  };
  for (const [reportedPath, { mutants }] of Object.entries(report.files)) {
    const path = storableText(reportedPath);
    scope.files.push(path);
    for (const { id, status, description } of mutants) {
      const findingId = storableText(id);
      const verdict = verdictOf(status);
      if (verdict === "missed") missed.set(findingId, { findingId, path, description });
      else if (verdict === "caught") caught.add(findingId);
      else scope.unjudged.push(findingId);
    }
  }

  const examined = isExamined(scope);
  return {
    runId,
    scope,
    missed,
    observe(place) {
      if (missed.has(place.findingId)) return "missed";
      if (caught.has(place.findingId)) return "caught";
      return examined(place) ? "removed" : "unexamined";
    },
  };
}
