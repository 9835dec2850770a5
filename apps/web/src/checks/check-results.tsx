import { findingSections } from "@proctor/core";
import { type CheckView, type Judgement, type Run, judgementTitle } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Panel } from "../controls/panel.tsx";
import { StateLabel } from "../findings/finding-labels.tsx";
import { findingHref } from "../findings/findings-view.ts";
import { countOf } from "../wording/quantities.ts";
import { Acceptance } from "./acceptance.tsx";
import { CheckFinding } from "./check-finding.tsx";
import { GateList } from "./gate-list.tsx";

interface Props {
  run: Run;
  report: Judgement;
  view: CheckView;
}

export function CheckResults({ run, report, view }: Props): ReactNode {
  const { history, gone, mayAccept } = view;
  const historyOf = (id: string): ReactNode =>
    history[id] && (
      <>
        <StateLabel state={history[id].state} />
        <Link
          href={findingHref(run.repositoryId, history[id].storedId)}
          prefetch={false}
          className="link"
        >
          History
        </Link>
      </>
    );
  const counts = [
    gone > 0 && `${countOf(gone, "earlier finding")} gone.`,
    report.omitted > 0 && `${countOf(report.omitted, "more finding")} left out.`,
  ];
  return (
    <>
      <section aria-label="Verdict" className="card">
        <div className="flex flex-wrap items-baseline justify-between gap-x-4 px-4 py-3">
          <h2 className="text-lg font-semibold tracking-tight">{judgementTitle(report)}</h2>
          <p className="text-xs text-muted">{counts.filter(Boolean).join(" ")}</p>
        </div>
        <GateList gates={report.gates} />
      </section>
      {findingSections(report.findings).map(({ title, findings }) => (
        <Panel key={title} title={title}>
          <ul className="divide-y border-t">
            {findings.map((finding) => (
              <li key={finding.id}>
                <CheckFinding finding={finding} labels={historyOf(finding.id)}>
                  <Acceptance runId={run.id} finding={finding} mayAccept={mayAccept} />
                </CheckFinding>
              </li>
            ))}
          </ul>
        </Panel>
      ))}
    </>
  );
}
