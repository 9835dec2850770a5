import { type ModelUsage, costText } from "@proctor/core";
import type { RoomTrigger, Run } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { RunOutcome } from "../runs/run-outcome.tsx";
import { Moment } from "../wording/moment.tsx";
import { TRIGGER_NAMES } from "./room-names.ts";

export function RunLines({
  runs,
}: {
  runs: { run: Run; trigger?: RoomTrigger; usage?: ModelUsage }[];
}): ReactNode {
  return (
    <ul className="divide-y overflow-hidden rounded-b-xl border-t">
      {runs.map(({ run, trigger, usage }) => (
        <li
          key={run.id}
          className="relative flex flex-wrap items-center justify-between gap-x-4 px-4 py-2.5 hover:bg-sunken/60"
        >
          <div className="min-w-0">
            <Link href={`/runs/${run.id}`} prefetch={false} className="list-row-link">
              {run.kind === "fix" ? "Fix" : "Room"} run {run.number}
            </Link>
            <p className="flex flex-wrap gap-x-3.5 text-xs text-muted">
              {trigger && <span>{TRIGGER_NAMES[trigger]}</span>}
              {run.commit && <code>{run.commit.sha.slice(0, 7)}</code>}
              {usage && usage.calls > 0 && <span>{costText(usage)}</span>}
              <Moment at={run.finishedAt ?? run.createdAt} />
            </p>
          </div>
          {run.status === "succeeded" ? (
            <p className="text-muted">Done</p>
          ) : (
            <RunOutcome run={run} />
          )}
        </li>
      ))}
    </ul>
  );
}
