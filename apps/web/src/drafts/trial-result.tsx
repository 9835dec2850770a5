import type { SetUp } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { ProjectList } from "../projects/project-list.tsx";
import { RunFailure } from "../runs/run-failure.tsx";
import { RunOutcome } from "../runs/run-outcome.tsx";

export function TrialResult({ trial }: Pick<SetUp, "trial">): ReactNode {
  if (!trial) return null;
  const { run, projects } = trial;
  const href = `/runs/${run.id}`;
  return (
    <>
      <section
        aria-label="Trial"
        className="card flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3"
      >
        <h2 className="font-semibold">
          <Link href={href} prefetch={false} className="link">
            Trial, run {run.number}
          </Link>
        </h2>
        <div aria-live="polite" className="min-w-0 flex-1 basis-56">
          <RunOutcome run={run} />
        </div>
      </section>
      {run.failure && <RunFailure failure={run.failure} repositoryId={run.repositoryId} />}
      {projects.length > 1 && (
        <ProjectList projects={projects} repositoryId={run.repositoryId} hrefOf={() => href} />
      )}
    </>
  );
}
