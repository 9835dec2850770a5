import type { Span } from "./fault.ts";

/** Offsets count from the start of the pattern. */
export interface RegexEdit extends Span {
  replacement: string;
  consequence: string;
  anchor?: "start" | "end";
}

const ESCAPE = String.raw`\\[pPuN]\{[^{}]*\}|\\k<[^<>]*>|\\[^]`;
const REST = String.raw`\(\?<?[=!]|\(\?|(?:[*+?]|\{\d+(?:,\d*)?\})[?+]?|[^]`;

/** A `]` that comes first in a class is a member in Python, and closes the class in JS. */
const PIECES = {
  script: new RegExp(String.raw`${ESCAPE}|\[(?:\\[^]|[^\]\\])*\]?|${REST}`, "g"),
  python: new RegExp(String.raw`${ESCAPE}|\(\?#[^)]*|\[\^?\]?(?:\\[^]|[^\]\\])*\]?|${REST}`, "g"),
};

/** Edits that leave a valid pattern valid, and never empty. */
export function regexEdits(pattern: string, flavour: keyof typeof PIECES): RegexEdit[] {
  return [...pattern.matchAll(PIECES[flavour])].flatMap(({ 0: piece, index }) => {
    const edit = editPiece(piece, flavour);
    if (!edit || edit.end - edit.start === pattern.length) return [];
    return [{ ...edit, start: index + edit.start, end: index + edit.end }];
  });
}

function editPiece(piece: string, flavour: keyof typeof PIECES): RegexEdit | undefined {
  const dropped = { start: 0, end: piece.length, replacement: "" };
  const python = flavour === "python";
  const inverted = (start: number, end: number, replacement: string): RegexEdit => ({
    start,
    end,
    replacement,
    consequence: "that part matches the opposite",
  });

  if (piece === "^" || (python && piece === "\\A")) {
    return { ...dropped, anchor: "start", consequence: "anything may come before the match" };
  }
  if (piece === "$" || (python && /^\\[zZ]$/.test(piece))) {
    return { ...dropped, anchor: "end", consequence: "anything may come after the match" };
  }
  if (/^(?:[*+?]|\{\d)/.test(piece)) {
    return { ...dropped, consequence: "that part must match exactly once" };
  }
  if (/^\\[dsw]$/.test(piece)) return inverted(1, 2, piece.charAt(1).toUpperCase());
  if (/^\\[DSW]$/.test(piece)) return inverted(1, 2, piece.charAt(1).toLowerCase());
  if (/^\(\?<?[=!]$/.test(piece)) {
    return inverted(piece.length - 1, piece.length, piece.endsWith("=") ? "!" : "=");
  }
  if (piece.startsWith("[^")) return piece[2] === "^" ? undefined : inverted(0, 2, "[");
  return piece.startsWith("[") ? inverted(0, 1, "[^") : undefined;
}
