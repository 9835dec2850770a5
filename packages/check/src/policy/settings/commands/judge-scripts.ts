import type { Change } from "../../../change/change.ts";
import type { Found } from "../../../report/outcome.ts";
import { type Reader, readerOf } from "../reading/reader.ts";
import { judgeRuns } from "./judge-runs.ts";
import { namedScripts } from "./named-scripts.ts";
import type { Script } from "./scripts.ts";
import { type TestRun, testRunsIn } from "./test-runs.ts";

/** Scripts that people run for another end than a verdict. */
const NO_VERDICT = /watch|dev|debug|update|ui\b|headed|snap|bench/i;

/** Each script that keeps its name must run as many tests as it did, and fail when they do. */
export async function judgeScripts(change: Change): Promise<Found[]> {
  const [old, now] = [readerOf(change.before), readerOf(change.after)];
  const runsOf = async (reader: Reader, scripts: Script[]): Promise<TestRun[]> =>
    (await Promise.all(scripts.map((script) => testRunsIn(reader, script)))).flat();
  const found: Found[] = [];
  for (const { before, after } of change.files) {
    const isHook = before?.includes(".husky/") === true;
    const had = before && (after ?? isHook) ? await namedScripts(old, before) : undefined;
    const has = had && after ? await namedScripts(now, after) : undefined;
    if (after && now.unreadable.has(after)) continue;
    for (const [name, scripts] of had ?? []) {
      const kept = has?.get(name) ?? (isHook ? [] : undefined);
      if (!kept || NO_VERDICT.test(name)) continue;
      found.push(...judgeRuns(await runsOf(old, scripts), await runsOf(now, kept), change.after));
    }
  }
  return found;
}
