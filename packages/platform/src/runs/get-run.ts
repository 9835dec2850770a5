import type { Viewer } from "../access/viewer.ts";
import { toRun, type Run } from "./run.ts";
import { withRun } from "./with-run.ts";

export function getRun(viewer: Viewer, runId: string): Promise<Run> {
  return withRun(viewer, runId, async (_tx, run) => toRun(run, run.repository));
}
