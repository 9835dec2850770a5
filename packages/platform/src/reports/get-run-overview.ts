import type { Viewer } from "../access/viewer.ts";
import { withRun } from "../runs/with-run.ts";
import { FULL_DISCLOSURE } from "./disclosure.ts";
import { readOverview } from "./read-overview.ts";
import type { RunOverview } from "./report-views.ts";

export function getRunOverview(viewer: Viewer, runId: string): Promise<RunOverview> {
  return withRun(viewer, runId, (tx, run) => readOverview(tx, run, FULL_DISCLOSURE));
}
