/** Offsets count UTF-16 units, and every end is exclusive. */
export interface Parsed<Node> {
  root: Node;
  /** In source order, each with its opening and closing marks. */
  comments: { start: number; end: number }[];
}

/** Why a text has no tree, as a phrase for the user. */
export interface Unparsed {
  problem: string;
}

const MAX_LENGTH = 1_000_000;

/** No tree is deeper than this, so callers may walk one by recursion. */
export const MAX_DEPTH = 500;

export const tooDeep: Unparsed = { problem: `Nested more than ${MAX_DEPTH} levels deep` };

export function tooLong(text: string): Unparsed | undefined {
  return text.length > MAX_LENGTH ? { problem: "Longer than 1,000,000 characters" } : undefined;
}

export function syntaxError(text: string, offset: number, detail?: string): Unparsed {
  const line = text.slice(0, offset).split(/\r\n|\r|\n/).length;
  return { problem: `Does not parse at line ${line}${detail ? `: ${detail}` : ""}` };
}
