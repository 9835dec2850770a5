import { readOverview } from "../reports/read-overview.ts";
import { toRun } from "../runs/run.ts";
import type { SharedRun } from "./share.ts";
import { sharedRunView } from "./shared-run-view.ts";
import { withShare } from "./with-share.ts";

export function openShare(token: string): Promise<SharedRun> {
  return withShare(token, async (tx, { share, run, disclosure }) => ({
    run: sharedRunView(toRun(run, run.repository), disclosure),
    overview: run.status === "succeeded" ? await readOverview(tx, run, disclosure) : null,
    includeSource: share.includeSource,
    expiresAt: share.expiresAt,
  }));
}
