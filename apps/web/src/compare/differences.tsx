import { isInSeries, type Comparison, type Run } from "@proctor/platform";
import type { ReactNode } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { Pager } from "../controls/pager.tsx";
import { Panel } from "../controls/panel.tsx";
import { RevealOnChange } from "../controls/reveal-on-change.tsx";
import { Segments } from "../controls/segments.tsx";
import { StatRow, type Stat } from "../controls/stat-row.tsx";
import { FindingRow, FindingRows } from "../findings/finding-row.tsx";
import { findingHref } from "../findings/findings-view.ts";
import { scoreChange } from "../results/score-change.ts";
import { formatCount } from "../wording/quantities.ts";
import { ChangedFiles } from "./changed-files.tsx";
import type { CompareView } from "./compare-view.ts";

export function Differences(props: { comparison: Comparison; view: CompareView }): ReactNode {
  const { base, head, differences } = props.comparison;
  if (!base || !head || !differences) {
    return (
      <EmptyState title="Choose two runs that have a score">
        Type their numbers above. Any two will do, from any branch or pull request.
      </EmptyState>
    );
  }
  // The links name both runs, so that a run that ends meanwhile does not change the subject.
  const view = {
    ...props.view,
    href: (changes) => props.view.href({ base: base.number, head: head.number, ...changes }),
  } satisfies CompareView;
  const { files, findings } = differences;
  const names = findings.isSuccession
    ? { head: "Opened", base: "Gone" }
    : { head: `Only in run ${head.number}`, base: `Only in run ${base.number}` };
  const sides = (["head", "base"] as const).map((side) => ({
    name: names[side],
    count: findings.only[side],
    href: view.href({ side, page: 1 }),
    current: side === findings.side,
  }));
  const stats = sides.map(({ name, count }) => ({ name, value: formatCount(count) }));
  const { origin, branch } = findings.side === "head" ? head : base;
  const onBranch = (isInSeries({ origin }) && branch) || undefined;
  const rows = findings.items.map((finding) => ({
    id: finding.id,
    content: (
      <FindingRow finding={finding} href={findingHref(head.repositoryId, finding.id, onBranch)} />
    ),
  }));
  return (
    <>
      <StatRow label="Differences" stats={[scoreStat(base, head), ...stats]} />
      <div className="relative">
        <RevealOnChange view={String(findings.page)} />
        <Panel title="Findings that differ" aside={<Segments label="Side" segments={sides} />}>
          <div className="border-t">
            {rows.length > 0 ? (
              <FindingRows rows={rows} />
            ) : (
              <p className="px-4 py-6 text-center text-muted">None.</p>
            )}
          </div>
          <Pager
            label="Pages of findings"
            page={findings.page}
            pages={findings.pages}
            hrefOf={(page) => view.href({ side: findings.side, page })}
          />
        </Panel>
      </div>
      <ChangedFiles files={files} view={view} />
    </>
  );
}

function scoreStat(base: Run, head: Run): Stat {
  if (!isInSeries(base) || !isInSeries(head)) {
    return { name: "Score", value: "–", note: "A pull request’s score is of its change alone" };
  }
  const [from, to] = [base.tally?.score ?? null, head.tally?.score ?? null];
  return { name: "Score", value: from === null || to === null ? "–" : scoreChange(from, to) };
}
