import { isBelowThreshold } from "@proctor/core";
import type { ProjectSummary } from "@proctor/platform";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Panel } from "../controls/panel.tsx";
import { ViewLink } from "../controls/view-link.tsx";
import { scoreText } from "../results/score-text.ts";
import { TallyBar } from "../results/tally-bar.tsx";
import { RunFailure } from "../runs/run-failure.tsx";
import { FAILURE_NAMES } from "../runs/run-state.ts";
import { countOf, formatCount } from "../wording/quantities.ts";

interface Props<Project> {
  projects: Project[];
  /** Where a scored project's name leads. */
  hrefOf: (project: Project) => string;
  /** At the end of a project's row. */
  extraOf?: (project: Project) => ReactNode;
  /** For links to its settings. A share has none. */
  repositoryId?: string | undefined;
}

export function ProjectList<Project extends ProjectSummary>(props: Props<Project>): ReactNode {
  const { projects, hrefOf, extraOf, repositoryId } = props;
  const shown = projects.filter(({ state }) => state !== "unaffected");
  const unaffected = projects.length - shown.length;
  const aside = unaffected > 0 && `${countOf(unaffected, "project")} not affected, and so not run`;
  return (
    <Panel title="Projects" aside={aside}>
      <ul className="divide-y border-t empty:hidden">
        {shown.map((project) => (
          <li key={project.name} className="px-4 py-2">
            {project.failure ? (
              <details>
                <summary className="cursor-pointer wrap-anywhere">
                  <span className="mr-3 font-mono text-code">{project.name}</span>
                  <span className="font-medium text-trouble">
                    Unscored: {FAILURE_NAMES[project.failure.kind]}
                  </span>
                </summary>
                <div className="mt-2 space-y-2 pb-2">
                  <RunFailure failure={project.failure} repositoryId={repositoryId} />
                </div>
              </details>
            ) : (
              <div className="flex min-h-8 flex-wrap items-center gap-x-4 gap-y-1">
                <span className="min-w-0 flex-1 basis-56 wrap-anywhere">
                  <ViewLink href={hrefOf(project)} className="link font-mono text-code">
                    {project.name}
                  </ViewLink>
                  <span className="ml-2 text-xs text-muted">{project.runner}</span>
                </span>
                <Threshold project={project} />
                <span className="flex w-64 max-w-full items-center gap-3 tabular-nums">
                  <span className="min-w-11 font-semibold">{scoreText(project.tally)}</span>
                  <TallyBar tally={{ ...project.tally, unexamined: 0 }} className="h-1.5 flex-1" />
                  <span className="min-w-18 text-right text-xs text-muted">
                    {formatCount(project.tally.missed)} missed
                  </span>
                </span>
                {extraOf?.(project)}
              </div>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function Threshold({ project }: { project: ProjectSummary }): ReactNode {
  if (project.threshold === undefined) return null;
  if (!isBelowThreshold(project))
    return <span className="text-xs text-muted">Threshold {project.threshold}%</span>;
  return (
    <span className="flex items-center gap-1 text-xs font-medium text-trouble">
      <TriangleAlert className="size-3.5" /> Below {project.threshold}%
    </span>
  );
}
