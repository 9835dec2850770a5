import { scoreReportSchema, tallyReport } from "@proctor/core";
import { found } from "../access/errors.ts";
import { FULL_DISCLOSURE } from "../reports/disclosure.ts";
import { fileViewOf } from "../reports/read-file-view.ts";
import { overviewOf } from "../reports/read-overview.ts";
import type { FaultView, FileView, RunOverview } from "../reports/report-views.ts";
import { splitReport } from "../reports/stored-report.ts";
import written from "./sample-report.json" with { type: "json" };

/** The engine's report on the bundled Python example, which `npm run sample` writes. */
export interface Sample {
  overview: RunOverview;
  /** Of the missed faults that a report shows unfolded, the one that most tests ran. */
  featured: { file: FileView; fault: FaultView };
}

let views: { overview: RunOverview; files: FileView[] } | undefined;

export function getSample(): Sample {
  const { overview, files } = (views ??= readViews());
  const [featured] = files
    .flatMap((file) => file.faults.map((fault) => ({ file, fault })))
    .filter(({ fault }) => fault.leadId === fault.id)
    .toSorted((a, b) => b.fault.coveredByCount - a.fault.coveredByCount);
  return { overview, featured: found(featured) };
}

export function getSampleFile(path: string): FileView {
  return found((views ??= readViews()).files.find((file) => file.path === path));
}

function readViews(): NonNullable<typeof views> {
  const report = scoreReportSchema.parse(written);
  const { manifest } = splitReport(report);
  const { testFiles } = report;
  return {
    overview: overviewOf(manifest, tallyReport(report), FULL_DISCLOSURE),
    files: manifest.files.map((listed) =>
      fileViewOf({ listed, stored: found(report.files[listed.path]), testFiles }, FULL_DISCLOSURE),
    ),
  };
}
