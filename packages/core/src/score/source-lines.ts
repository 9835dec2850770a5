import type { Location } from "./report.ts";

type Position = Location["start"];

/** Converts between offsets in a source text and the report's lines and columns. */
export interface SourceLines {
  positionAt(offset: number): Position;
  offsetAt(position: Position): number;
  textAt(location: Location): string;
}

export function sourceLines(source: string): SourceLines {
  const starts = [0];
  for (const end of source.matchAll(/\r\n|\r|\n/g)) starts.push(end.index + end[0].length);
  const startOf = (index: number): number => starts[index] ?? source.length;
  const offsetAt = ({ line, column }: Position): number => startOf(line - 1) + column - 1;

  return {
    offsetAt,
    textAt: ({ start, end }) => source.slice(offsetAt(start), offsetAt(end)),
    positionAt(offset) {
      let low = 0;
      let high = starts.length - 1;
      while (low < high) {
        const middle = Math.ceil((low + high) / 2);
        if (startOf(middle) <= offset) low = middle;
        else high = middle - 1;
      }
      return { line: low + 1, column: offset - startOf(low) + 1 };
    },
  };
}
