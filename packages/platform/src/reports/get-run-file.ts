import type { Viewer } from "../access/viewer.ts";
import { withRun } from "../runs/with-run.ts";
import { FULL_DISCLOSURE } from "./disclosure.ts";
import { readFileView } from "./read-file-view.ts";
import type { FileView } from "./report-views.ts";

export function getRunFile(viewer: Viewer, runId: string, path: string): Promise<FileView> {
  return withRun(viewer, runId, (tx, run) => readFileView(tx, run, path, FULL_DISCLOSURE));
}
