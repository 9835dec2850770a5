import type { Run, Share } from "@proctor/platform";
import { Download, Wrench } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ShareControl } from "../shares/share-control.tsx";
import { ShareList } from "../shares/share-list.tsx";
import { ScoreAgain } from "./score-again.tsx";

interface Props {
  run: Run;
  /** Null for a viewer who may neither share a run nor start one. */
  shares: Share[] | null;
}

export function RunActions({ run, shares }: Props): ReactNode {
  const isOurs = run.origin !== "trial" && run.origin !== "upload";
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
          <Download className="max-sm:hidden" /> Report
        </a>
      )}
      {shares && run.status === "succeeded" && run.origin !== "upload" && (
        <Link href={`/repositories/${run.repositoryId}/tasks`} prefetch={false} className="button">
          <Wrench className="max-sm:hidden" /> Repair
        </Link>
      )}
      {shares && isOurs && <ScoreAgain runId={run.id} />}
      {shares && (
        <ShareControl runId={run.id} hasLiveLink={shares.some(({ state }) => state === "live")}>
          <ShareList shares={shares} />
        </ShareControl>
      )}
    </>
  );
}
