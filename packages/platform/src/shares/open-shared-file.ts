import { readFileView } from "../reports/read-file-view.ts";
import type { FileView } from "../reports/report-views.ts";
import { withShare } from "./with-share.ts";

export function openSharedFile(token: string, path: string): Promise<FileView> {
  return withShare(token, (tx, { run, disclosure }) => readFileView(tx, run, path, disclosure));
}
