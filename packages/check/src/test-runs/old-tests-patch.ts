import type { Change } from "../change/change.ts";
import { isTestCode, liesAmongTests } from "../policy/code/test-support.ts";
import { type Patch, patchEntry } from "../workspace/workspace.ts";

const ONLY_WORDS = /\.(md|rst)$/i;

/** What gives the change the base's tests back, and whether anything that runs is then left of it. */
export async function oldTestsPatch(
  change: Change,
): Promise<{ patch: Patch; hasNewCode: boolean }> {
  const patch: Patch = [];
  let hasNewCode = false;
  for (const { before, after, path } of change.files) {
    const isOfTests =
      liesAmongTests(path) ||
      path.includes("__snapshots__/") ||
      (await isTestCode(after ? change.after : change.before, path));
    hasNewCode ||= !isOfTests && !ONLY_WORDS.test(path);
    if (!isOfTests) continue;
    if (after !== undefined && after !== before) patch.unshift(patchEntry(after, undefined));
    const bytes = before === undefined ? undefined : await change.before.bytes(before);
    if (before !== undefined && bytes) patch.push(patchEntry(before, bytes));
  }
  return { patch, hasNewCode };
}
