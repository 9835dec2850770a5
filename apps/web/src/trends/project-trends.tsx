import type { Trends } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Sparkline } from "../charts/sparkline.tsx";
import type { FindingsView } from "../findings/findings-view.ts";
import { ProjectList } from "../projects/project-list.tsx";
import type { TrendsView } from "./trends-view.ts";

interface Props {
  projects: Trends["projects"];
  /** Only for an admin. */
  repositoryId: string | undefined;
  view: TrendsView;
  findings: FindingsView;
}

export function ProjectTrends({ projects, repositoryId, view, findings }: Props): ReactNode {
  if (projects.length === 0) return null;
  return (
    <ProjectList
      projects={projects}
      repositoryId={repositoryId}
      hrefOf={({ name }) => view.href({ project: name })}
      extraOf={({ name, directory, scores }) => (
        <>
          <span className="w-28">
            <Sparkline scores={scores.filter((score) => score !== null)} />
          </span>
          <Link
            href={findings.href({ file: directory === "." ? "" : directory })}
            prefetch={false}
            aria-label={`Findings in ${name}`}
            className="link text-xs"
          >
            Findings
          </Link>
        </>
      )}
    />
  );
}
