import type { Examination, Place } from "./examination.ts";
import type { GoneReason } from "./finding.ts";

/** A finding was there from the opening run up to, and not including, the closing one. */
export interface Span extends Place {
  openedRunId: string;
  closedRunId: string | null;
  goneReason: GoneReason | null;
}

/** A branch's history, as seen from the place where a run belongs in commit order. */
export interface History {
  /** Opened before that place, and not closed before it. */
  spansAcross: Span[];
  spansAfter: Span[];
  /** Nearest first, and usually none. Read only as far as is needed. */
  runsAfter: Iterable<Examination> | AsyncIterable<Examination>;
}

/** A span that changes is removed and added. */
export interface Revision {
  removed: Span[];
  added: Span[];
}

/**
 * Fits one run into a branch's history, so that the spans are the same whatever order runs finish
 * in. A span opens where a fault is missed, and closes at the next run that examined its place and
 * did not miss it. So a late run alters a finding only up to the next run that examined it.
 */
export async function reviseSpans(run: Examination, history: History): Promise<Revision> {
  const removed: Span[] = [];
  const added: Span[] = [];

  const cutShort = new Set<Span>();
  for (const span of history.spansAcross) {
    const seen = run.observe(span);
    if (seen === "missed" || seen === "unexamined") continue;
    removed.push(span);
    added.push({ ...span, closedRunId: run.runId, goneReason: seen });
    cutShort.add(span);
  }

  const alreadyThere = new Set(history.spansAcross.map((span) => span.findingId));
  const opened = new Set<Span>();
  for (const { findingId, path } of run.missed.values()) {
    if (alreadyThere.has(findingId)) continue;
    opened.add({ findingId, path, openedRunId: run.runId, closedRunId: null, goneReason: null });
  }

  const spansAfter = Map.groupBy(history.spansAfter, (span) => span.findingId);
  for await (const next of history.runsAfter) {
    for (const span of cutShort) {
      const seen = next.observe(span);
      if (seen === "unexamined") continue;
      cutShort.delete(span);
      if (seen === "missed") added.push({ ...span, openedRunId: next.runId });
    }
    for (const span of opened) {
      const seen = next.observe(span);
      if (seen === "unexamined") continue;
      opened.delete(span);
      if (seen !== "missed") {
        added.push({ ...span, closedRunId: next.runId, goneReason: seen });
        continue;
      }
      // That run opened a span of its own, which now starts earlier.
      for (const later of spansAfter.get(span.findingId) ?? []) {
        if (later.openedRunId !== next.runId) continue;
        removed.push(later);
        added.push({ ...later, openedRunId: run.runId });
      }
    }
    if (cutShort.size + opened.size === 0) break;
  }
  return { removed, added: [...added, ...opened] };
}
