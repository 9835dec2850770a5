import type { Run, Trends } from "@proctor/platform";
import type { ReactNode } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { Segments } from "../controls/segments.tsx";
import { StatRow, type Stat } from "../controls/stat-row.tsx";
import { ViewLink } from "../controls/view-link.tsx";
import { findingsView, type FindingsView } from "../findings/findings-view.ts";
import { BranchSelect } from "../repositories/branch-select.tsx";
import { scoreChange } from "../results/score-change.ts";
import { scoreText } from "../results/score-text.ts";
import { countOf, formatCount } from "../wording/quantities.ts";
import { CheckChart } from "./check-chart.tsx";
import { FixFirst } from "./fix-first.tsx";
import { MovementChart } from "./movement-chart.tsx";
import { OpenByKind } from "./open-by-kind.tsx";
import { OpenChart, totalOf } from "./open-chart.tsx";
import { ProjectTrends } from "./project-trends.tsx";
import { RoomChart } from "./room-chart.tsx";
import { ScoreChart } from "./score-chart.tsx";
import { PERIODS, type TrendsView } from "./trends-view.ts";
import { WeakestFiles } from "./weakest-files.tsx";

interface Props {
  trends: Trends;
  view: TrendsView;
  isAdmin: boolean;
}

export function TrendsBoard({
  trends,
  view,
  isAdmin,
  repositoryId,
}: Props & { repositoryId: string }): ReactNode {
  const { branch, branches, head } = trends;
  const periods = PERIODS.map(({ period, name }) => ({
    name,
    href: view.href({ period }),
    current: period === view.period,
  }));
  return (
    <>
      {branch !== null && (
        <div className="flex flex-wrap items-center justify-between gap-2">
          <BranchSelect
            branch={branch}
            branches={branches}
            hrefOf={(name) => view.href({ branch: name })}
          />
          <Segments label="Period" segments={periods} />
        </div>
      )}
      {head ? (
        <ScoredBranch trends={trends} head={head} view={view} isAdmin={isAdmin} />
      ) : (
        <EmptyState title={branch === null ? "No score yet" : `${branch} has no score yet`}>
          Trends start with the first run that ends in a score. If a run failed, open it to see what
          to do.
        </EmptyState>
      )}
      {trends.rooms && <RoomChart rooms={trends.rooms} repositoryId={repositoryId} />}
    </>
  );
}

function ScoredBranch(props: Props & { head: Run }): ReactNode {
  const { trends, head, view, isAdmin } = props;
  const { points } = trends;
  const project = trends.projects.find(({ name }) => name === view.project);
  const findings = findingsView(head.repositoryId, { branch: view.branch });
  return (
    <>
      <StatRow label="Summary" stats={statsOf(trends, head, findings)} />
      <FixFirst
        shortlist={trends.shortlist}
        repositoryId={head.repositoryId}
        branch={view.branch}
      />
      <ProjectTrends
        projects={trends.projects}
        repositoryId={isAdmin ? head.repositoryId : undefined}
        view={view}
        findings={findings}
      />
      {points.length > 0 ? (
        <>
          <ScoreChart
            points={points.map((point, at) =>
              project ? { ...point, score: project.scores[at] ?? null } : point,
            )}
            aside={
              project && (
                <>
                  Of {project.name} alone.{" "}
                  <ViewLink href={view.href({ project: "" })} className="link">
                    Show the whole repository
                  </ViewLink>
                </>
              )
            }
          />
          <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
            <OpenChart points={points} />
            <MovementChart repositoryId={head.repositoryId} points={points} />
          </div>
        </>
      ) : (
        <EmptyState title="No run in this period">
          <ViewLink href={view.href({ period: "all" })} className="link">
            Show the whole history
          </ViewLink>
        </EmptyState>
      )}
      <CheckChart checks={trends.checks} findings={findings} />
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
        <OpenByKind open={[...trends.open, ...trends.checks.open]} findings={findings} />
        <WeakestFiles files={trends.weakestFiles} findings={findings} />
      </div>
    </>
  );
}

function statsOf(trends: Trends, head: Run, findings: FindingsView): Stat[] {
  const { points, startingScore, runsInPeriod } = trends;
  const score = head.tally?.score ?? null;
  const sum = (of: "opened" | "caught" | "removed") =>
    points.reduce((total, point) => total + point[of], 0);
  return [
    {
      name: trends.unsampled > 0 ? "Score, of a sample" : "Score",
      value: head.tally ? scoreText(head.tally) : "–",
      note:
        score === null || startingScore === null
          ? `In run ${head.number}`
          : `${scoreChange(startingScore, score)} in this period`,
      href: `/runs/${head.id}`,
    },
    {
      name: "Open findings",
      value: formatCount(trends.open.reduce((total, counts) => total + totalOf(counts), 0)),
      note:
        trends.dismissed > 0
          ? `Besides ${formatCount(trends.dismissed)} dismissed`
          : "None dismissed",
      href: findings.href({}),
    },
    {
      name: "Opened",
      value: formatCount(sum("opened")),
      note:
        points[0]?.previousNumber === null
          ? "Since the first run"
          : `In ${countOf(runsInPeriod, "run")}`,
      href: findings.href({ sort: "newest" }),
    },
    {
      name: "Gone",
      value: formatCount(sum("caught") + sum("removed")),
      note: `${formatCount(sum("caught"))} caught, ${formatCount(sum("removed"))} removed`,
      href: findings.href({ state: "gone", sort: "newest" }),
    },
  ];
}
