import { changedLineFinder, type Change, type ScoreReport } from "@proctor/core";
import type { Examination, Place, Sighting } from "./examination.ts";
import type { Differences } from "./run-record.ts";

/** What is known of the code that a change starts from. */
export interface Base {
  /** Of that commit or its nearest scored ancestor. */
  examination: Examination | null;
  /** It is of the very commit. */
  isExact: boolean;
  open: Place[];
  /** Ids of findings that had been there once and gone. */
  goneBefore: ReadonlySet<string>;
  /** Ids of findings that a branch or another pull request had first. */
  seenElsewhere: ReadonlySet<string>;
}

/**
 * Sets a pull request's or a merge group's run against its base. A missed fault that was there
 * before must never block, and one that may be new must never be green. So it is the change's own
 * only when that can be shown, and otherwise it is uncompared:
 * - the very commit that the change starts from caught it; or
 * - it is on a changed line, and nothing suggests that it was there already.
 */
export function changeDifferences(
  run: { report: ScoreReport; examination: Examination; change: Change },
  base: Base,
): Differences {
  const changedLine = changedLineFinder(run.change);
  const onChangedLines = new Set(
    Object.entries(run.report.files).flatMap(([path, { mutants }]) =>
      mutants
        .filter(({ location }) => changedLine(path, location.start.line, location.end.line))
        .map(({ id }) => id),
    ),
  );
  function isOwn(sighting: Sighting): boolean {
    const before = base.examination?.observe(sighting);
    if (base.isExact && before === "caught") return true;
    const mayBeOld =
      before === "unexamined" || (!base.isExact && base.seenElsewhere.has(sighting.findingId));
    return onChangedLines.has(sighting.fingerprint) && !mayBeOld;
  }

  const open = new Set(base.open.map(({ findingId }) => findingId));
  const differences: Differences = { new: [], back: [], gone: [], uncompared: [] };
  for (const [id, sighting] of run.examination.missed) {
    if (open.has(id)) continue;
    if (!isOwn(sighting)) differences.uncompared.push(id);
    else differences[base.goneBefore.has(id) ? "back" : "new"].push(id);
  }
  for (const place of base.open) {
    const reason = run.examination.observe(place);
    if (reason === "caught" || reason === "removed") {
      differences.gone.push({ id: place.findingId, reason });
    }
  }
  return differences;
}
