import type { Run, Share } from "@proctor/platform";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { ShareControl } from "../shares/share-control.tsx";
import { ShareList } from "../shares/share-list.tsx";
import { ScoreAgain } from "./score-again.tsx";

export function RunActions({ run, shares }: { run: Run; shares: Share[] }): ReactNode {
  return (
    <>
      {run.status === "succeeded" && (
        <a
          href={`/runs/${run.id}/report.json`}
          download
          aria-label="Download report"
          title="Download the report as JSON"
          className="button"
        >
          <Download /> Report
        </a>
      )}
      <ScoreAgain repositoryId={run.repositoryId} />
      <ShareControl runId={run.id} hasLiveLink={shares.some(({ state }) => state === "live")}>
        <ShareList shares={shares} />
      </ShareControl>
    </>
  );
}
