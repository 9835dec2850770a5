import { downloadFindings } from "../../../../findings/export/download-findings.ts";

export const GET = downloadFindings("csv");
