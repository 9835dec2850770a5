import { PHASE_NAMES, type Progress, type RunPhase, scorePhase } from "@proctor/core";
import type { QueuePlace, RunView } from "@proctor/platform";
import { Check, Circle } from "lucide-react";
import type { ReactNode } from "react";
import { Spinner } from "../controls/spinner.tsx";
import { VerdictLabel } from "../results/verdict-label.tsx";
import { countOf, formatCount, formatDuration } from "../wording/quantities.ts";
import { queueText } from "./queue-text.ts";

interface Props {
  run: Pick<RunView, "status" | "progress">;
  place?: QueuePlace | null;
  /** Any other phase that is reported counts as the last of these. */
  phases?: readonly RunPhase[];
}

export function RunProgress({ run, place, phases = scorePhase.options }: Props): ReactNode {
  const { status, progress } = run;
  const stages = ["Waiting for a worker", ...phases.map((phase) => PHASE_NAMES[phase])];
  const reached = 1 + phases.indexOf(progress?.phase ?? "checkout") || phases.length;
  const current = status === "queued" ? 0 : reached;
  const message = place ? queueText(place) : progress?.message;
  const detail = message === stages[current] ? undefined : message;
  return (
    <section aria-label="Progress" className="card grid md:grid-cols-[minmax(0,1fr)_20rem]">
      <div className="flex flex-col justify-center gap-4 p-5 md:p-8">
        <div>
          <h2 aria-live="polite" className="text-lg font-semibold tracking-tight">
            {stages[current]}
          </h2>
          <p className="mt-0.5 wrap-anywhere text-muted">
            {detail ?? "The result will appear here. You can leave and come back."}
          </p>
        </div>
        {progress?.faults ? (
          <FaultProgress faults={progress.faults} />
        ) : (
          <div className="h-2 rounded-full bg-line motion-safe:animate-pulse" />
        )}
      </div>
      <ol className="space-y-2.5 border-t p-5 md:border-t-0 md:border-l md:p-8">
        {stages.map((name, index) => (
          <li
            key={name}
            aria-current={index === current && "step"}
            className="flex items-center gap-2.5 text-muted aria-[current=step]:font-medium aria-[current=step]:text-ink"
          >
            {index < current && <Check className="text-accent" />}
            {index === current && <Spinner className="text-accent" />}
            {index > current && <Circle className="p-0.5 text-line-strong" />}
            {name}
          </li>
        ))}
      </ol>
    </section>
  );
}

function FaultProgress({ faults }: { faults: NonNullable<Progress["faults"]> }): ReactNode {
  const { done, total, caught, missed, secondsLeft } = faults;
  return (
    <>
      <div
        role="progressbar"
        aria-label="Faults tried"
        aria-valuenow={done}
        aria-valuemax={total}
        className="h-2 overflow-hidden rounded-full bg-line"
      >
        <div
          className="h-full rounded-full bg-accent-fill duration-1000 ease-linear motion-safe:transition-[width]"
          style={{ width: `${(100 * done) / Math.max(total, 1)}%` }}
        />
      </div>
      <p className="flex flex-wrap gap-x-5 gap-y-1 tabular-nums">
        <span>
          {formatCount(done)} of {countOf(total, "fault")}
        </span>
        <VerdictLabel verdict="caught">{formatCount(caught)} caught</VerdictLabel>
        <VerdictLabel verdict="missed">{formatCount(missed)} missed</VerdictLabel>
        {secondsLeft !== null && (
          <span className="text-muted sm:ml-auto">About {formatDuration(secondsLeft)} left</span>
        )}
      </p>
    </>
  );
}
