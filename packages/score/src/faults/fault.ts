import type { Language, Location } from "@proctor/core";

/** Offsets in a file's text, in UTF-16 units. The end is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface SourceFile {
  /** From the repository's root, with forward slashes. */
  path: string;
  language: Language;
  /** The decoded text, with its own line ends and no BOM. */
  text: string;
}

/** One edit that could be planted: `replacement` in place of the span gives the exact file. */
export interface Fault extends Span {
  id: string;
  file: SourceFile;
  location: Location;
  replacement: string;
  operator: string;
  /** The edit as a plain sentence. */
  description: string;
  /** The qualified name of the function or class around it. */
  enclosing: string | undefined;
  /** Set when the fault is listed but not planted. */
  skipReason: string | undefined;
  site: PythonSite | SwitchSite;
}

/** A Python fault is reached when any of these lines runs: those of its statement, or its header. */
export interface PythonSite {
  kind: "python";
  firstLine: number;
  lastLine: number;
  /**
   * Set for a literal default, whose lines are instead its function's body. The function starts
   * here, and a look at its signature also reaches the fault.
   */
  headerLine?: number;
}

/**
 * JS faults are compiled in together, each behind a switch around this span, which holds the edit.
 * - `expression`: may be replaced by `(on ? edited : original)`.
 * - `statement`: may be replaced by `{ if (on) { edited } else { original } }`.
 * - `body`: a function's block, which the fault empties; it may start with `if (on) return;`.
 * - `none`: no switch can stand here (an enum member, say), so the fault needs a real edit.
 */
export interface SwitchSite extends Span {
  kind: "expression" | "statement" | "body" | "none";
}
