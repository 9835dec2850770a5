import type { FindingDetails, Weakening } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Panel } from "../controls/panel.tsx";
import { SeverityLabel, StateLabel } from "../findings/finding-labels.tsx";
import { FindingTimeline } from "../findings/finding-timeline.tsx";
import { CheckFinding } from "./check-finding.tsx";

/** The page of one finding of a check. */
export function WeakeningBoard(props: {
  finding: FindingDetails;
  weakening: Weakening;
}): ReactNode {
  const { finding, weakening } = props;
  const labels = (
    <>
      {finding.state && <StateLabel state={finding.state} />}
      <SeverityLabel severity={finding.severity} />
    </>
  );
  const check = (
    <Link href={`/runs/${weakening.run.id}`} prefetch={false} className="link">
      Open check run {weakening.run.number}
    </Link>
  );
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
      <Panel title={`In a pull request into ${finding.branch}`} aside={check}>
        <div className="border-t">
          <CheckFinding finding={weakening} labels={labels} />
        </div>
      </Panel>
      <Panel title="Timeline">
        <FindingTimeline events={finding.timeline} />
      </Panel>
    </div>
  );
}
