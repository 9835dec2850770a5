import { PHASE_NAMES, runPhase } from "@proctor/core";
import type { RunContext, RunOverview } from "@proctor/platform";
import type { ReactNode } from "react";
import { countOf, formatDuration } from "../wording/quantities.ts";

interface Props {
  time: RunContext["time"];
  overview: RunOverview | null;
}

/** Where a run's worker minutes went. */
export function RunMinutes({ time, overview }: Props): ReactNode {
  if (!time) return null;
  const phases = runPhase.options
    .map((phase) => ({ phase, seconds: time.phases[phase] ?? 0 }))
    .filter(({ seconds }) => seconds > 0);
  const longest = Math.max(...phases.map(({ seconds }) => seconds));
  const { reused = 0, recalledTests = 0 } = overview ?? {};
  const notes = [
    time.shards > 1 && `Summed over ${time.shards} shards.`,
    recalledTests > 0 && `${countOf(recalledTests, "test")} did not need to run.`,
    reused > 0 && `${countOf(reused, "verdict")} came from earlier runs.`,
    "The checkout is not counted as worker time.",
  ];
  return (
    <details className="card px-4 py-2.5 sm:px-5">
      <summary className="cursor-pointer">
        <span className="font-semibold">Worker time</span>{" "}
        <span className="ml-3 text-muted tabular-nums">
          {time.seconds === 0 ? "None" : formatDuration(time.seconds)}
        </span>
      </summary>
      <dl className="mt-3 grid grid-cols-[auto_minmax(0,1fr)] items-center gap-x-4 gap-y-1.5">
        {phases.map(({ phase, seconds }) => (
          <div key={phase} className="contents">
            <dt className="text-muted">{PHASE_NAMES[phase]}</dt>
            <dd className="flex items-center gap-3 tabular-nums">
              <span className="w-22 shrink-0 text-right">
                {seconds < 1 ? "under 1 s" : formatDuration(seconds)}
              </span>
              <span aria-hidden className="flex-1">
                <span
                  className="block h-1.5 min-w-0.5 rounded-full bg-accent-fill"
                  style={{ width: `${(100 * seconds) / longest}%` }}
                />
              </span>
            </dd>
          </div>
        ))}
      </dl>
      <p className="mt-2 text-xs text-muted">{notes.filter(Boolean).join(" ")}</p>
    </details>
  );
}
