import { stripVTControlCharacters } from "node:util";

const KEPT_CHARACTERS = 8000;

export interface LogTail {
  add: (text: string) => void;
  text: () => string;
}

/** Keeps the end of some output, as plain text. */
export function logTail(): LogTail {
  let kept = "";
  return {
    add(text) {
      kept = (kept + text).slice(-KEPT_CHARACTERS);
    },
    text: () => stripVTControlCharacters(kept).replaceAll("\0", "").toWellFormed().trim(),
  };
}
