import type { Viewer } from "../access/viewer.ts";
import { readRunFindings } from "../findings/read-run-findings.ts";
import { withRun } from "../runs/with-run.ts";
import { FULL_DISCLOSURE } from "./disclosure.ts";
import { readFileView } from "./read-file-view.ts";
import type { FileView } from "./report-views.ts";

export function getRunFile(viewer: Viewer, runId: string, path: string): Promise<FileView> {
  return withRun(viewer, runId, async (tx, run) => {
    const file = await readFileView(tx, run, path, FULL_DISCLOSURE);
    const { repositoryId } = run;
    const findings = new Map(
      (await readRunFindings(tx, run, { path })).map(({ faultId, id, state, dismissed }) => [
        faultId,
        { id, state, dismissed, repositoryId },
      ]),
    );
    const faults = file.faults.map((fault) => ({ ...fault, finding: findings.get(fault.id) }));
    return { ...file, faults };
  });
}
