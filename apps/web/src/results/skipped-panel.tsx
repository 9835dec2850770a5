import type { RunOverview } from "@proctor/platform";
import type { ReactNode } from "react";
import { pageOf } from "../controls/page-of.ts";
import { Pager } from "../controls/pager.tsx";
import { countOf, formatCount } from "../wording/quantities.ts";
import { Sentence } from "../wording/sentence.tsx";
import type { ResultsView } from "./results-view.ts";

const ROWS_A_PAGE = 100;
const WITHHELD = "The reason is left out of this link, since it may quote code.";

interface Group {
  title: string;
  count: number;
  meaning: string;
  rows: { subject: string; reason?: string | null }[];
}

/** All that the score says nothing about, and why. */
export function SkippedPanel(props: { overview: RunOverview; view: ResultsView }): ReactNode {
  const { overview, view } = props;
  const groups = groupsOf(overview);
  const longest = groups.reduce((a, b) => (b.rows.length > a.rows.length ? b : a));
  const { page, pages } = pageOf(longest.rows, view.page, ROWS_A_PAGE);
  return (
    <div className="card divide-y">
      {!overview.wholeRepository && (
        <p className="px-5 py-4">This run looked at part of the repository only.</p>
      )}
      {groups.map(({ title, count, meaning, rows }) => (
        <section
          key={title}
          aria-label={title}
          className="grid grid-cols-1 gap-x-8 gap-y-2 px-5 py-4 md:grid-cols-[20rem_minmax(0,1fr)]"
        >
          <div>
            <h2 className="font-semibold">
              {title} <span className="ml-1 font-normal text-muted">{formatCount(count)}</span>
            </h2>
            <p className="mt-0.5 text-xs leading-relaxed text-muted">
              <Sentence text={meaning} />
            </p>
          </div>
          <ul className="space-y-1.5 wrap-anywhere">
            {count === 0 && <li className="text-muted">None</li>}
            {count > 0 && rows.length === 0 && (
              <li className="text-muted">Left out of this link.</li>
            )}
            {rows
              .slice((page - 1) * ROWS_A_PAGE, page * ROWS_A_PAGE)
              .map(({ subject, reason }, index) => (
                <li key={index} className="flex flex-wrap items-baseline gap-x-4">
                  <span className="min-w-20 font-mono text-code">{subject}</span>
                  {reason !== undefined && (
                    <span className="text-muted">
                      <Sentence text={reason ?? WITHHELD} />
                    </span>
                  )}
                </li>
              ))}
          </ul>
        </section>
      ))}
      <Pager
        label="Pages of what was skipped"
        page={page}
        pages={pages}
        hrefOf={(to) => view.href({ page: to })}
      />
    </div>
  );
}

function groupsOf(overview: RunOverview): Group[] {
  const { tally, skippedFaults, skippedFiles, flakyTests, flakyTestCount } = overview;
  const faultRows = (wanted: "skipped" | "unexamined"): Group["rows"] =>
    skippedFaults
      .filter(({ verdict }) => verdict === wanted)
      .map(({ count, reason }) => ({ subject: countOf(count, "fault"), reason }));
  const advice =
    overview.unsampled > 0 ? " For a larger sample, raise `score.budget` in proctor.yaml." : "";
  return [
    {
      title: "Skipped faults",
      count: tally.skipped,
      meaning: "Left out on purpose. They do not count in the score.",
      rows: faultRows("skipped"),
    },
    {
      title: "Faults not examined",
      count: tally.unexamined,
      meaning: `These got no verdict, so the score says nothing about them.${advice}`,
      rows: faultRows("unexamined"),
    },
    {
      title: "Skipped files",
      count: skippedFiles.length,
      meaning: "Source that was found, where no fault was planted.",
      rows: skippedFiles.map(({ path, reason }) => ({ subject: path, reason })),
    },
    {
      title: "Flaky tests",
      count: flakyTestCount,
      meaning: "They both passed and failed with no fault planted, so they decide no verdict.",
      rows: (flakyTests ?? []).map((subject) => ({ subject })),
    },
  ];
}
