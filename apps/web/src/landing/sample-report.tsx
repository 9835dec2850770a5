import type { RunOverview } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { resultsView } from "../results/results-view.ts";
import { ScoreSummary } from "../results/score-summary.tsx";
import { scoreText } from "../results/score-text.ts";
import { TallyBar } from "../results/tally-bar.tsx";
import { VerdictLabel } from "../results/verdict-label.tsx";
import { countOf, formatCount } from "../wording/quantities.ts";
import { Section } from "./section.tsx";

export function SampleReport({ overview }: { overview: RunOverview }): ReactNode {
  const view = resultsView("/sample", {});
  const files = overview.files.filter(({ tally }) => tally.missed > 0);
  return (
    <Section
      id="sample"
      title="A real report"
      lead={`The example is a small invoicing library with ${countOf(overview.testCount, "passing test")}. Open a file to see each missed fault in its source.`}
    >
      <ScoreSummary tally={overview.tally} unsampled={overview.unsampled} />
      <ul aria-label="Files with missed faults" className="card divide-y overflow-hidden">
        {files.map(({ path, tally }) => (
          <li key={path} className="list-row">
            <Link
              href={view.href({ file: path })}
              prefetch={false}
              className="list-row-link font-mono text-code"
            >
              {path}
            </Link>
            <span className="grid grid-cols-[2.25rem_1fr_5.5rem] items-center gap-3 text-[0.8125rem] tabular-nums">
              <span className="font-semibold">{scoreText(tally)}</span>
              <TallyBar tally={tally} className="h-1.5" />
              <VerdictLabel verdict="missed">{formatCount(tally.missed)} missed</VerdictLabel>
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
