import type { ReportFile } from "../score/report.ts";
import { sourceLines } from "../score/source-lines.ts";
import { codeTokens } from "./code-tokens.ts";

/** One fault in one run, with the code around it. Every text is tokens joined by spaces. */
export interface Sighting {
  fingerprint: string;
  operator: string;
  /** The operator, the original and the replacement. */
  edit: string;
  /** The first line of the replacement. */
  opening: string;
  /** The line on which it starts, with a mark at that place. */
  line: string;
  before: string;
  after: string;
  /** A few tokens from each side. */
  near: string;
}

/** The faults of one function, or of a file's top level, in the report's order. */
export interface Unit {
  path: string;
  enclosing: string;
  faults: Sighting[];
}

/** No text holds more tokens than this from any one place, so long code costs no more. */
const REACH = 24;
const NEAR = 5;
const ANY_NAME = "ƒ";

/** The names in `renamed` all read alike, in a function itself and in its callers. */
export function unitsOf(path: string, file: ReportFile, renamed: ReadonlySet<string>): Unit[] {
  const masked = (tokens: string[]): string =>
    tokens.map((token) => (renamed.has(token) ? ANY_NAME : token)).join(" ");
  const tokensIn = (text: string): string => masked(codeTokens(text).tokens.slice(0, REACH));
  const { tokens, tokenAt } = codeTokens(file.source);
  const lines = sourceLines(file.source);
  const lineStart = (line: number): number => tokenAt(lines.offsetAt({ line, column: 1 }));
  const upTo = (end: number, from = 0): string =>
    masked(tokens.slice(Math.max(from, end - REACH), end));
  const onFrom = (start: number, to = Infinity): string =>
    masked(tokens.slice(start, Math.min(to, start + REACH)));

  const byFunction = Map.groupBy(file.mutants, ({ enclosing = "" }) => enclosing);
  return [...byFunction].map(([enclosing, mutants]) => ({
    path,
    enclosing,
    faults: mutants.map(({ id, mutatorName, location, replacement }) => {
      const start = tokenAt(lines.offsetAt(location.start));
      const end = tokenAt(lines.offsetAt(location.end));
      const { line } = location.start;
      return {
        fingerprint: id,
        operator: mutatorName,
        edit: [mutatorName, onFrom(start, end), tokensIn(replacement)].join("\n"),
        opening: tokensIn(replacement.split(/[\r\n]/, 1).join("")),
        line: `${upTo(start, lineStart(line))}\t${onFrom(start, lineStart(line + 1))}`,
        before: upTo(start),
        after: onFrom(end),
        near: `${upTo(start, Math.max(0, start - NEAR))}\t${onFrom(end, end + NEAR)}`,
      };
    }),
  }));
}
