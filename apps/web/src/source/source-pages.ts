/** Lines `from` to `to`, both included, counted from 1. */
export interface LineRange {
  from: number;
  to: number;
}

export interface SourcePage<Fault> {
  ranges: LineRange[];
  faultsByLine: Map<number, Fault[]>;
}

interface Options {
  lineCount: number;
  /** Show every line, rather than those around the faults. */
  wholeFile: boolean;
}

export const MAX_PAGE_FAULTS = 25;
export const MAX_PAGE_LINES = 600;
const CONTEXT_LINES = 3;
/** A fold takes a row itself, so one that hides fewer lines than this saves nothing. */
const MIN_FOLD_LINES = 3;

/**
 * Cuts a file into pages of bounded size that show each fault once, under the line where it starts.
 * A line with more faults than a page holds is repeated on the next.
 */
export function sourcePages<Fault extends { line: number }>(
  faults: readonly Fault[],
  options: Options,
): SourcePage<Fault>[] {
  const faultsByLine = Map.groupBy(faults, (fault) => fault.line);
  const pages: SourcePage<Fault>[] = [];
  let room = { lines: 0, faults: 0 };

  function place(line: number, here: Fault[]): void {
    let page = pages.at(-1);
    if (!page || room.lines === 0 || here.length > room.faults) {
      page = { ranges: [], faultsByLine: new Map() };
      pages.push(page);
      room = { lines: MAX_PAGE_LINES, faults: MAX_PAGE_FAULTS };
    }
    const range = page.ranges.at(-1);
    if (range?.to === line - 1) range.to = line;
    else page.ranges.push({ from: line, to: line });
    if (here.length > 0) page.faultsByLine.set(line, here);
    room = { lines: room.lines - 1, faults: room.faults - here.length };
  }

  for (const { from, to } of shownRanges([...faultsByLine.keys()], options)) {
    for (let line = from; line <= to; line += 1) {
      const here = faultsByLine.get(line) ?? [];
      for (let start = 0; start === 0 || start < here.length; start += MAX_PAGE_FAULTS) {
        place(line, here.slice(start, start + MAX_PAGE_FAULTS));
      }
    }
  }
  return pages;
}

function shownRanges(faultLines: number[], { lineCount, wholeFile }: Options): LineRange[] {
  if (wholeFile) return [{ from: 1, to: lineCount }];
  const ranges: LineRange[] = [];
  for (const line of faultLines.toSorted((a, b) => a - b)) {
    const from = Math.max(1, line - CONTEXT_LINES);
    const to = Math.min(lineCount, line + CONTEXT_LINES);
    const last = ranges.at(-1);
    if (last && from - last.to <= MIN_FOLD_LINES) last.to = to;
    else ranges.push({ from, to });
  }
  return ranges;
}
