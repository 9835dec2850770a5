import type { ScoreReport } from "@proctor/core";
import type { Viewer } from "../access/viewer.ts";
import { withRun } from "../runs/with-run.ts";
import { readReport } from "./stored-report.ts";

/** The whole report, as the engine wrote it. */
export function getRunReport(viewer: Viewer, runId: string): Promise<ScoreReport> {
  return withRun(viewer, runId, readReport);
}
