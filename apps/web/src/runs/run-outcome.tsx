import { PHASE_NAMES } from "@proctor/core";
import type { Run } from "@proctor/platform";
import { Ban, Clock, Hand, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { VerdictOfCheck } from "../checks/gate-list.tsx";
import { Spinner } from "../controls/spinner.tsx";
import { scoreText } from "../results/score-text.ts";
import { TallyBar } from "../results/tally-bar.tsx";
import { countOf, formatCount } from "../wording/quantities.ts";
import { FAILURE_NAMES } from "./run-state.ts";

const IDLE = {
  queued: { Icon: Clock, name: "Queued" },
  held: { Icon: Hand, name: "Waiting for approval" },
  cancelled: { Icon: Ban, name: "Cancelled" },
};

/** A run's score or state, in one line of a list. */
export function RunOutcome({ run }: { run: Run }): ReactNode {
  const { tally, failure, progress, status } = run;
  if (tally) {
    const isOfChange = run.origin === "pull_request" || run.origin === "merge_group";
    return (
      <div className="flex items-center gap-3 tabular-nums">
        <span className="min-w-11 font-semibold">{scoreText(tally)}</span>
        {isOfChange && <span className="text-xs text-muted">of the change</span>}
        {!isOfChange && tally.unexamined > 0 && (
          <span
            title={`${countOf(tally.unexamined, "fault")} not examined`}
            className="text-xs text-muted"
          >
            partial
          </span>
        )}
        <TallyBar
          tally={isOfChange ? { ...tally, unexamined: 0 } : tally}
          className="h-1.5 flex-1"
        />
        <span className="min-w-20 text-right text-xs text-muted">
          {formatCount(tally.missed)} missed
        </span>
      </div>
    );
  }
  if (status === "succeeded" && run.verdict) return <VerdictOfCheck verdict={run.verdict} />;
  if (failure) {
    return (
      <p className="flex items-center gap-1.5 font-medium text-trouble">
        <TriangleAlert /> {FAILURE_NAMES[failure.kind]}
      </p>
    );
  }
  if (status === "queued" || status === "held" || status === "cancelled") {
    const { Icon, name } = IDLE[status];
    return (
      <p className="flex items-center gap-1.5 text-muted">
        <Icon /> {name}
      </p>
    );
  }
  const faults = progress?.faults;
  return (
    <p className="flex items-center gap-1.5 text-accent tabular-nums">
      <Spinner /> {PHASE_NAMES[progress?.phase ?? "checkout"]}
      {faults && `, ${formatCount(faults.done)} of ${formatCount(faults.total)}`}
    </p>
  );
}
