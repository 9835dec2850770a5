import { changedLineFinder, type Change, type ScoreReport } from "@proctor/core";
import type { Examination, Place } from "./examination.ts";
import type { Differences } from "./run-record.ts";

/** What is known of the code that a change starts from. */
export interface Base {
  examination: Examination;
  open: Place[];
  /** Ids of findings that had been there once and gone. */
  goneBefore: ReadonlySet<string>;
  /** Its run is of the very commit, and not of an ancestor. */
  isExact: boolean;
}

/**
 * Sets a pull request's or a merge group's run against its base. A missed fault is the change's own
 * only when that can be shown, because one that was there before must never block:
 * - it is on a changed line, and the base has not merely left it unexamined; or
 * - the very commit that the change starts from caught it.
 */
export function changeDifferences(
  run: { report: ScoreReport; examination: Examination; change: Change },
  base: Base | null,
): Differences {
  const changedLine = changedLineFinder(run.change);
  const onChangedLines = new Set(
    Object.entries(run.report.files).flatMap(([path, { mutants }]) =>
      mutants
        .filter(({ location }) => changedLine(path, location.start.line, location.end.line))
        .map(({ id }) => id),
    ),
  );
  const open = new Set(base?.open.map(({ findingId }) => findingId));
  const differences: Differences = { new: [], back: [], gone: [] };

  for (const sighting of run.examination.missed.values()) {
    const { findingId, fingerprint } = sighting;
    const before = base?.examination.observe(sighting);
    const isOwn = onChangedLines.has(fingerprint)
      ? before !== "unexamined"
      : before === "caught" && base?.isExact;
    if (!isOwn || open.has(findingId)) continue;
    differences[base?.goneBefore.has(findingId) ? "back" : "new"].push(findingId);
  }
  for (const place of base?.open ?? []) {
    const reason = run.examination.observe(place);
    if (reason === "caught" || reason === "removed") {
      differences.gone.push({ id: place.findingId, reason });
    }
  }
  return differences;
}
