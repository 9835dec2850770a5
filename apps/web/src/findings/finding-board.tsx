import { faultQuestion } from "@proctor/core";
import {
  hasRole,
  type Dismissal,
  type FindingDetails,
  type RepositoryDescription,
} from "@proctor/platform";
import type { ReactNode } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { Panel } from "../controls/panel.tsx";
import { BranchSelect } from "../repositories/branch-select.tsx";
import { Moment } from "../wording/moment.tsx";
import { Sentence } from "../wording/sentence.tsx";
import { SeverityLabel, StateLabel } from "./finding-labels.tsx";
import { dismissalName } from "./finding-names.ts";
import { FindingSighting } from "./finding-sighting.tsx";
import { FindingTimeline } from "./finding-timeline.tsx";
import { findingHref } from "./findings-view.ts";
import { TriageOne } from "./triage-one.tsx";

interface Props {
  repository: RepositoryDescription;
  finding: FindingDetails;
}

export function FindingBoard({ repository, finding }: Props): ReactNode {
  const { id, branch, branches, state, dismissal, sighting } = finding;
  const otherBranches = branches.length > 1 && (
    <BranchSelect
      branch={branch}
      branches={branches}
      hrefOf={(name) => findingHref(repository.id, id, name)}
    />
  );
  return (
    <>
      <section aria-label="Finding" className="flex flex-wrap justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-80 space-y-1.5 wrap-anywhere">
          <h2 className="text-lg font-semibold tracking-tight">
            {sighting ? faultQuestion(sighting.mutant) : "Which test should catch this?"}
          </h2>
          <p>
            <Sentence text={sighting?.mutant.description ?? finding.description} />
          </p>
          <p className="flex flex-wrap items-center gap-x-3.5 gap-y-1 text-xs text-muted">
            {dismissal && <StateLabel state="dismissed" />}
            {state ? (
              <span>
                <StateLabel state={state} /> on {branch}
              </span>
            ) : (
              <span className="tag">Not on any scored branch</span>
            )}
            <SeverityLabel severity={finding.severity} />
            <code>{id}</code>
          </p>
        </div>
        {hasRole(repository.role, "writer") && (
          <TriageOne repositoryId={repository.id} findingId={id} dismissed={dismissal !== null} />
        )}
      </section>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
        {sighting ? (
          <FindingSighting sighting={sighting} />
        ) : (
          <EmptyState title="No stored run shows this edit">
            It was last seen in {finding.path}. The next run that misses it will show it here.
          </EmptyState>
        )}
        <div className="space-y-4">
          {dismissal && <DismissalPanel dismissal={dismissal} />}
          <Panel title="Timeline" aside={otherBranches}>
            <FindingTimeline events={finding.timeline} />
          </Panel>
        </div>
      </div>
    </>
  );
}

export function DismissalPanel({
  dismissal: { kind, reason, by, at },
}: {
  dismissal: Dismissal;
}): ReactNode {
  return (
    <Panel title={`Dismissed as ${dismissalName(kind).toLowerCase()}`}>
      <div className="border-t px-4 py-3 wrap-anywhere">
        <p className="whitespace-pre-line">{reason}</p>
        <p className="mt-1 text-xs text-muted">
          {by}, <Moment at={at} />
        </p>
      </div>
    </Panel>
  );
}
