import type { Viewer } from "../access/viewer.ts";
import { withRun } from "../runs/with-run.ts";
import type { RunFinding } from "./finding.ts";
import { readRunFindings } from "./read-run-findings.ts";

/** The findings that a run examined and either saw or ended, by path. */
export function listRunFindings(viewer: Viewer, runId: string): Promise<RunFinding[]> {
  return withRun(viewer, runId, (tx, run) => readRunFindings(tx, run));
}
