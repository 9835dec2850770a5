import type { RepositoryDescription, RoomsOverview } from "@proctor/platform";
import type { ReactNode } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { Pager } from "../controls/pager.tsx";
import { Panel } from "../controls/panel.tsx";
import { TextField } from "../controls/text-field.tsx";
import { TypedForm } from "../controls/typed-form.tsx";
import { Obstacles } from "../tasks/obstacles.tsx";
import { startRoomsAction } from "./actions.ts";
import { ConductorPanel } from "./conductor-panel.tsx";
import { FindingLines } from "./finding-lines.tsx";
import { RunLines } from "./run-lines.tsx";

interface Props {
  repository: RepositoryDescription;
  overview: RoomsOverview;
}

export function RoomsBoard({ repository, overview }: Props): ReactNode {
  const { id } = repository;
  const { runs, findings, obstacles } = overview;
  const waiting = findings.filter(({ issue }) => issue.asks);
  const open = findings.filter(({ issue }) => !issue.asks);
  return (
    <>
      <Obstacles obstacles={obstacles} repository={repository} />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="space-y-4">
          {waiting.length > 0 && (
            <FindingLines title="Waiting for approval" repositoryId={id} findings={waiting} />
          )}
          {open.length > 0 && (
            <FindingLines title="Open findings" repositoryId={id} findings={open} />
          )}
          {runs.items.length === 0 ? (
            <EmptyState title="Can a newcomer succeed from your docs alone?">
              In a room, an agent tries a real task with only what you ship, and another reports
              what went wrong. Draft scenarios with{" "}
              <code className="inline-code">proctor rooms init</code>, commit them, and choose Run
              rooms.
            </EmptyState>
          ) : (
            <Panel title="Runs and fixes" aside={findings.length === 0 && "No finding is open"}>
              <RunLines runs={runs.items} />
              <Pager
                label="Pages of runs"
                page={runs.page}
                pages={runs.pages}
                hrefOf={(page) => `/repositories/${id}/rooms?page=${page}`}
              />
            </Panel>
          )}
        </div>
        <div className="space-y-4">
          <Panel title="Start a run" aside="On the latest commit">
            <TypedForm
              action={startRoomsAction}
              fields={{ repositoryId: id }}
              submit="Run rooms"
              saved=""
              isPrimary
              className="border-t p-4"
            >
              <TextField
                label="Scenarios"
                name="scenarios"
                placeholder="All, or numbers and names"
              />
              <TextField label="Variant" name="variant" placeholder="All" />
            </TypedForm>
          </Panel>
          <ConductorPanel repository={repository} overview={overview} />
        </div>
      </div>
    </>
  );
}
