import { expect, test } from "vitest";
import { judgePolicy } from "../policy/policy.ts";
import { type MemoryFiles, memoryChange } from "./memory-change.ts";

/** Code before and after, and the rule that blocks the change. With none, it passes. */
export type Row = [before: string, after: string, rule?: string];

export async function blockingRules(before: MemoryFiles, after: MemoryFiles): Promise<string[]> {
  const { found, missing } = await judgePolicy(memoryChange(before, after));
  for (const { message, advice } of found)
    for (const text of [message, advice]) expect(text).toMatch(/^\S.* .*\.$/s);
  return [...new Set(found.filter(({ blocking }) => blocking).map(({ rule }) => rule)), ...missing];
}

/** A test for each row. `filesWith` puts a row's code into a project. */
export function judgeRows(filesWith: (code: string) => MemoryFiles, rows: Row[]): void {
  const titled = rows.map(([before, after, rule]) => [before, after, rule ?? "passes"] as const);
  test.each(titled)("%j → %j: %s", async (before, after, verdict) => {
    const rules = await blockingRules(filesWith(before), filesWith(after));
    expect(rules).toEqual(verdict === "passes" ? [] : [verdict]);
  });
}
