import {
  HEAL_OUTCOME_TITLES,
  type HealedGroup,
  OWNER_TITLES,
  healHeadline,
  testLabel,
  usageText,
} from "@proctor/core";
import { getHeal } from "@proctor/platform";
import type { ReactNode } from "react";
import { orNotFound } from "../access/or-not-found.ts";
import { GateList } from "../checks/gate-list.tsx";
import { Panel } from "../controls/panel.tsx";
import type { FollowUpBodyProps } from "../follow-ups/follow-up-kinds.tsx";
import { ProposalPanel } from "../follow-ups/proposal-panel.tsx";
import { UnifiedDiff } from "../repairs/unified-diff.tsx";
import { countOf } from "../wording/quantities.ts";
import { Sentence } from "../wording/sentence.tsx";

const MOST_GROUPS = 50;
const MOST_TESTS = 10;

export async function HealBody({ viewer, run }: FollowUpBodyProps): Promise<ReactNode> {
  const { report, proposal } = await orNotFound(getHeal(viewer, run.id));
  if (!report) return null;
  const { groups, gaps, patch, usage } = report;
  const tried = groups.toSorted(
    (a, b) => Number(a.outcome === "left") - Number(b.outcome === "left"),
  );
  return (
    <>
      <section aria-label="Outcome" className="card space-y-1 px-4 py-3 wrap-anywhere">
        <h2 className="text-lg font-semibold tracking-tight">{healHeadline(report)}</h2>
        <Sentences texts={gaps} />
        <p className="text-xs text-muted">{usageText(usage)}</p>
      </section>
      {proposal && <ProposalPanel run={run} proposal={proposal} />}
      {patch && (
        <Panel title="The edit" aside="Made in a copy. Your branch is untouched.">
          <div className="px-4 pb-4">
            <UnifiedDiff diff={patch.diff} />
          </div>
          <GateList gates={patch.check.gates} />
        </Panel>
      )}
      {tried.slice(0, MOST_GROUPS).map((each) => (
        <GroupPanel key={each.group.id} {...each} />
      ))}
      {groups.length > MOST_GROUPS && (
        <p className="text-muted">{countOf(groups.length - MOST_GROUPS, "more cause")} left out.</p>
      )}
    </>
  );
}

function GroupPanel({ group, outcome, reasons, attempts }: HealedGroup): ReactNode {
  const { owner, strength, summary, evidence, tests } = group;
  const refused = attempts.filter(({ problems }) => problems.length > 0);
  return (
    <Panel
      title={`${HEAL_OUTCOME_TITLES[outcome]}: ${tests[0]?.file || "outside any test"}`}
      aside={`${OWNER_TITLES[owner]}, on ${strength} evidence`}
    >
      <div className="space-y-2 border-t px-4 py-3 wrap-anywhere">
        <Sentences texts={[summary, ...evidence.map(({ text }) => text), ...reasons]} />
        <ul aria-label="Tests" className="font-mono text-code text-muted">
          {tests.slice(0, MOST_TESTS).map((test, index) => (
            <li key={index}>{testLabel(test)}</li>
          ))}
          {tests.length > MOST_TESTS && <li>and {tests.length - MOST_TESTS} more</li>}
        </ul>
        {refused.length > 0 && (
          <details className="space-y-2">
            <summary className="link w-fit py-0.5">
              {countOf(refused.length, "edit")} that did not pass
            </summary>
            {refused.map(({ diff, problems }, index) => (
              <div key={index} className="space-y-1">
                <UnifiedDiff diff={diff} />
                <Sentences texts={problems} />
              </div>
            ))}
          </details>
        )}
      </div>
    </Panel>
  );
}

function Sentences({ texts }: { texts: string[] }): ReactNode {
  return texts.map((text, index) => (
    <p key={index}>
      <Sentence text={text} />
    </p>
  ));
}
