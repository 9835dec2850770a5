import { basename } from "node:path";
import { removeFolder } from "@proctor/sandbox/local";
import { loadHistory } from "./history.ts";
import { listRuns } from "./run-folders.ts";
import { loadStatus, saveStatus } from "./run-status.ts";
import { loadReport, saveResults } from "./save-results.ts";

export const FOLDER_PREFIX = "proctor-rooms-";

/** If the latest run was killed, keeps the findings of the rooms that had ended, and clears up after it. */
export async function recoverLostRun(root: string): Promise<void> {
  const [run] = listRuns(root);
  if (!run) return;
  const { scratch, ...status } = loadStatus(run);
  if (status.state !== "lost" || !scratch) return;
  saveStatus(run, status);
  const report = loadReport(run);
  const isKept = loadHistory(root).some(({ runId }) => runId === `${run.number}`);
  if (report && !isKept) saveResults(root, run, report);
  if (basename(scratch).startsWith(FOLDER_PREFIX)) await removeFolder(scratch);
}
