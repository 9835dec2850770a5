import type { Must, ScenarioKey } from "@proctor/core";

export interface Scenario extends ScenarioKey {
  /** From the repository's root, or as it was typed. */
  path: string;
  /** Word for word. It is the only part that reaches the room. */
  prompt: string;
  /** The Must list, and then the Must not list. */
  musts: Must[];
  /** Empty where there is nothing to put up. */
  screen: string;
  liveCheck: string;
  /** Sections that Proctor does not know, by their headings. The operator reads them. */
  otherSections: Map<string, string>;
  /** All its front matter. */
  meta: Record<string, unknown>;
}

export interface Remark {
  path: string;
  line: number;
  /** An error keeps every room from running. */
  level: "error" | "warning";
  message: string;
}

export type Remarker = (line: number, message: string, level?: Remark["level"]) => void;

/** Words as they compare: whatever their case, spacing, markup and punctuation. */
export function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKC").toLowerCase();
  return plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
