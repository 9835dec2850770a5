import type { Verdict } from "@proctor/core";
import type { FileView } from "@proctor/platform";
import type { ReactNode } from "react";
import { RevealOnChange } from "../controls/reveal-on-change.tsx";
import { Segments } from "../controls/segments.tsx";
import type { Filters, ResultsView } from "../results/results-view.ts";
import { countOf } from "../wording/quantities.ts";
import { AnnotatedSource } from "./annotated-source.tsx";
import { FaultsWithoutSource } from "./faults-without-source.tsx";

const SHOWS: Record<Filters["show"], { name: string; verdicts: Verdict[]; none: string }> = {
  missed: { name: "Missed", verdicts: ["missed"], none: "No fault in this file was missed." },
  caught: { name: "Caught", verdicts: ["caught"], none: "No fault in this file was caught." },
  skipped: {
    name: "Skipped",
    verdicts: ["skipped", "unexamined"],
    none: "No fault in this file was skipped.",
  },
  all: {
    name: "All",
    verdicts: ["missed", "caught", "skipped", "unexamined"],
    none: "This file has no place to plant a fault.",
  },
};
const SHOW_ORDER = ["missed", "caught", "skipped", "all"] as const;

export function FilePanel({ file, view }: { file: FileView; view: ResultsView }): ReactNode {
  const { verdicts, none } = SHOWS[view.show];
  const { unexamined } = file.tally;
  const faults = file.faults.filter(({ verdict }) => verdicts.includes(verdict));
  const href = (changes: Partial<Filters>): string =>
    view.href({ file: file.path, page: 1, ...changes });
  const shows = SHOW_ORDER.map((show) => ({
    name: SHOWS[show].name,
    count: SHOWS[show].verdicts.reduce((sum, verdict) => sum + file.tally[verdict], 0),
    href: href({ show }),
    current: view.show === show,
  }));
  const extents = [
    { name: "Near faults", href: href({ lines: "near" }), current: view.lines === "near" },
    { name: "Whole file", href: href({ lines: "all" }), current: view.lines === "all" },
  ];

  return (
    <section id="file" aria-labelledby="file-path" className="card relative overflow-clip">
      <RevealOnChange view={href({ show: view.show, page: view.page, listPage: 1 })} />
      <div className="top-0 z-10 flex min-h-11.25 flex-wrap items-center gap-2 border-b bg-surface py-2 pr-2 pl-3 sm:pl-4 lg:sticky">
        <h2 id="file-path" className="mr-auto font-mono text-code font-semibold wrap-anywhere">
          {file.path}
        </h2>
        <Segments label="Faults to show" segments={shows} />
        {file.source !== null && <Segments label="Lines to show" segments={extents} />}
      </div>
      {faults.length === 0 && (
        <p className="px-6 py-10 text-center text-muted">
          {none}
          {unexamined > 0 && ` It has ${countOf(unexamined, "fault")} with no verdict.`}
        </p>
      )}
      {file.source === null ? (
        <FaultsWithoutSource faults={faults} page={view.page} href={href} />
      ) : (
        <AnnotatedSource
          key={file.path}
          file={{ ...file, source: file.source }}
          faults={faults}
          wholeFile={view.lines === "all"}
          page={view.page}
          href={href}
        />
      )}
    </section>
  );
}
