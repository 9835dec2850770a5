import { createHash } from "node:crypto";

/** What a fault is, with nothing about where in the file it stands. */
export interface FaultContent {
  file: string;
  enclosing: string | undefined;
  operator: string;
  /** Tokens rather than text, so that reformatting changes nothing. */
  originalTokens: readonly string[];
  replacementTokens: readonly string[];
}

/** Fingerprints for faults given in source order. Twins are told apart by that order. */
export function faultFingerprints(faults: readonly FaultContent[]): string[] {
  const twins = new Map<string, number>();
  return faults.map(({ file, enclosing, operator, originalTokens, replacementTokens }) => {
    const content = JSON.stringify([file, enclosing, operator, originalTokens, replacementTokens]);
    const ordinal = twins.get(content) ?? 0;
    twins.set(content, ordinal + 1);
    return createHash("sha256").update(`${content}${ordinal}`).digest("hex").slice(0, 16);
  });
}
