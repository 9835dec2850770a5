import { whoRanIt } from "@proctor/core";
import type { Sighting } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { resultsView } from "../results/results-view.ts";
import { EditDiff } from "../source/edit-diff.tsx";
import { faultEdit, splitLines } from "../source/fault-edit.ts";
import { highlight } from "../source/highlight.ts";
import { RecheckCommand } from "../source/recheck-command.tsx";
import { SourceLine } from "../source/source-line.tsx";

const CONTEXT_LINES = 5;

/** The fault in its source, with the exact edit under its line. */
export async function FindingSighting({ sighting }: { sighting: Sighting }): Promise<ReactNode> {
  const { run, path, language, source, mutant } = sighting;
  const lines = splitLines(source.trimEnd());
  const { line } = mutant.location.start;
  const first = Math.max(line - CONTEXT_LINES, 1);
  const last = Math.min(line + CONTEXT_LINES, lines.length);
  const tokens = await highlight(lines, { path, language, upTo: last });
  const linesFrom = (from: number, to: number): ReactNode =>
    tokens
      .slice(from - 1, to)
      .map((each, index) => (
        <SourceLine
          key={index}
          number={from + index}
          tokens={each}
          faults={from + index === line ? [{ verdict: "missed" }] : []}
        />
      ));
  return (
    <section aria-label="The fault" className="card overflow-hidden">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4 gap-y-1 border-b px-4 py-3">
        <p className="min-w-0 wrap-anywhere">
          <code className="text-code font-semibold">
            {path}:{line}
          </code>
          {mutant.enclosing && <span className="text-xs text-muted"> in {mutant.enclosing}</span>}
        </p>
        <Link
          href={resultsView(`/runs/${run.id}`, { file: path }).href({})}
          prefetch={false}
          className="link text-xs"
        >
          Open the file in run {run.number}
        </Link>
      </div>
      <div className="py-1.5">
        {linesFrom(first, line)}
        <div data-verdict="missed" className="mx-2 my-1.5 sm:mr-4 sm:ml-15">
          <EditDiff {...faultEdit(splitLines(source), mutant.location, mutant.replacement)} />
        </div>
        {linesFrom(line + 1, last)}
      </div>
      <div className="flex flex-wrap items-center justify-between gap-x-4 border-t px-4 py-2 text-xs text-muted">
        <p>{whoRanIt(mutant)}</p>
        <RecheckCommand faultId={mutant.id} />
      </div>
    </section>
  );
}
