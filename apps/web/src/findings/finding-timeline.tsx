import { type FindingEvent, runName } from "@proctor/platform";
import { CircleCheck, CircleMinus, CircleX, GitPullRequest, RotateCcw } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { CommitLine } from "../runs/commit-line.tsx";
import { RunOrigin } from "../runs/run-origin.tsx";
import { Moment } from "../wording/moment.tsx";

const LOOKS = {
  proposed: { Icon: GitPullRequest, color: "text-muted", name: "First seen" },
  new: { Icon: CircleX, color: "text-missed", name: "New" },
  back: { Icon: RotateCcw, color: "text-missed", name: "Back" },
  caught: { Icon: CircleCheck, color: "text-caught", name: "Gone: caught by a test" },
  removed: { Icon: CircleMinus, color: "text-muted", name: "Gone: its code was removed" },
  not_seen: { Icon: CircleCheck, color: "text-caught", name: "Gone: its rooms ran clean" },
  abandoned: { Icon: CircleMinus, color: "text-muted", name: "Gone: closed unmerged" },
};

const REMOVED: Partial<Record<FindingEvent["run"]["kind"], string>> = {
  check: "Gone: put right",
  room: "Gone: its scenario or Must was removed",
};

export function FindingTimeline({ events }: { events: FindingEvent[] }): ReactNode {
  return (
    <ol aria-label="Timeline" className="border-t px-4 pt-4">
      {events.map(({ type, run }) => {
        const { Icon, color, name } = LOOKS[type];
        return (
          <li key={`${run.id} ${type}`} className="group relative flex gap-3 pb-4">
            <span className="absolute top-6 bottom-0.5 left-2 border-l group-last:hidden" />
            <Icon className={`mt-0.5 ${color}`} />
            <div className="min-w-0">
              <p>
                <span className="font-medium">
                  {(type === "removed" && REMOVED[run.kind]) || name}
                </span>{" "}
                in{" "}
                <Link href={`/runs/${run.id}`} prefetch={false} className="link">
                  {runName(run)}
                </Link>{" "}
                {run.kind !== "room" && <RunOrigin run={run} />}
              </p>
              <p className="mt-0.5 flex flex-wrap gap-x-3.5 gap-y-0.5 text-xs text-muted">
                {run.commit && <CommitLine commit={run.commit} />}
                <Moment at={run.finishedAt ?? run.createdAt} />
              </p>
            </div>
          </li>
        );
      })}
    </ol>
  );
}
