import { usageText } from "@proctor/core";
import { getFix } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { orNotFound } from "../access/or-not-found.ts";
import { Panel } from "../controls/panel.tsx";
import { findingHref } from "../findings/findings-view.ts";
import type { FollowUpBodyProps } from "../follow-ups/follow-up-kinds.tsx";
import { ProposalPanel } from "../follow-ups/proposal-panel.tsx";
import { UnifiedDiff } from "../repairs/unified-diff.tsx";
import { RunLines } from "./run-lines.tsx";

const HEADLINES = {
  fixed: "A fix is proposed",
  "not-fixed": "No fix was made",
  "not-reproduced": "The finding did not reproduce",
};

export async function FixBody({ viewer, run }: FollowUpBodyProps): Promise<ReactNode> {
  const { finding, usage, report, proposal, retests } = await orNotFound(getFix(viewer, run.id));
  return (
    <>
      <section aria-label="Outcome" className="card space-y-1 px-4 py-3 wrap-anywhere">
        {report && (
          <h2 className="text-lg font-semibold tracking-tight">{HEADLINES[report.outcome]}</h2>
        )}
        {report && <p className="whitespace-pre-line">{report.summary}</p>}
        <p className="text-xs text-muted">
          Its finding:{" "}
          <Link href={findingHref(run.repositoryId, finding.id)} prefetch={false} className="link">
            {finding.title}
          </Link>
          . Spent: {usageText(usage)}.
        </p>
      </section>
      {proposal && <ProposalPanel run={run} proposal={proposal} />}
      {report?.diff && (
        <Panel
          title="The edit"
          aside="The finding is gone only once its rooms have run clean with it."
        >
          <div className="px-4 pb-4">
            <UnifiedDiff diff={report.diff} />
          </div>
        </Panel>
      )}
      {retests.length > 0 && (
        <Panel title="Retests">
          <RunLines runs={retests.map((each) => ({ run: each }))} />
        </Panel>
      )}
    </>
  );
}
