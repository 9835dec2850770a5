import { formatMargin, scoreMargin, type Tally, type Verdict } from "@proctor/core";
import type { ReactNode } from "react";
import { countOf, formatCount } from "../wording/quantities.ts";
import { scoreText } from "./score-text.ts";
import { TallyBar } from "./tally-bar.tsx";
import { VerdictLabel } from "./verdict-label.tsx";

const VERDICTS: Verdict[] = ["caught", "missed", "skipped", "unexamined"];

export function ScoreSummary({ tally, unsampled }: { tally: Tally; unsampled: number }): ReactNode {
  const margin = scoreMargin(tally, unsampled);
  return (
    <section aria-label="Score" className="card p-4 sm:px-5">
      <div className="flex flex-wrap items-center justify-between gap-x-10 gap-y-4">
        <div className="flex flex-1 basis-md flex-wrap items-center gap-x-5 gap-y-1">
          <p className="text-5xl font-semibold tracking-tighter">{scoreText(tally)}</p>
          <div className="flex-1 basis-64">
            <h2 className="text-base font-semibold">Would the tests notice a bug?</h2>
            <p className="text-muted">{answer(tally, unsampled)}</p>
            {margin && (
              <p className="text-muted">
                The full score is{" "}
                <strong className="font-semibold text-ink">{formatMargin(margin)}</strong>, with 95%
                confidence.
              </p>
            )}
          </div>
        </div>
        <dl className="grid grid-cols-2 gap-x-8 gap-y-2 max-sm:w-full sm:flex">
          {VERDICTS.map((verdict) => (
            <div key={verdict}>
              <dt className="text-xs">
                <VerdictLabel verdict={verdict} />
              </dt>
              <dd className="text-xl font-semibold tracking-tight tabular-nums">
                {formatCount(tally[verdict])}
              </dd>
            </div>
          ))}
        </dl>
      </div>
      <TallyBar tally={tally} className="mt-3.5 h-2" />
      <div className="mt-2.5 flex flex-wrap justify-between gap-x-6 gap-y-1 text-xs text-muted">
        <p>A score shows what the tests notice, not that the code is right.</p>
        {tally.unreached > 0 && (
          <p className="flex items-center gap-1.5 max-sm:order-first">
            <span className="striped size-2.5 rounded-xs" />
            {formatCount(tally.unreached)} missed in code that no test runs
          </p>
        )}
      </div>
    </section>
  );
}

function answer({ caught, missed, unexamined, score }: Tally, unsampled: number): string {
  const judged = caught + missed;
  if (judged === 0 && score !== null) return "Only this score was uploaded, with no faults.";
  if (judged === 0) return "Unknown: no fault was tried against them. See what was skipped.";
  const sample = unsampled > 0 ? `, sampled from ${formatCount(judged + unsampled)}` : "";
  const undecided = unexamined - unsampled;
  const unknown = undecided > 0 ? ` Another ${formatCount(undecided)} got no verdict.` : "";
  return `They caught ${formatCount(caught)} of ${countOf(judged, "planted fault")}${sample}.${unknown}`;
}
