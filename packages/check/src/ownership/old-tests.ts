import { type Tried, failedWhole, triedIn } from "../analysis/attempts.ts";
import type { GateContext } from "../gate-context.ts";
import { oldTestsPatch } from "../test-runs/old-tests-patch.ts";
import { runTests } from "../test-runs/run-tests.ts";
import { filesOf } from "../test-runs/test-places.ts";

/** The base's version of the touched tests, run against the new code. None where only tests changed. */
export async function oldTestsOnNewCode({ change, touched, head }: GateContext): Promise<Tried[]> {
  const files = filesOf(touched.flatMap(({ before }) => before ?? []));
  const { patch, hasNewCode } = await oldTestsPatch(change);
  if (!hasNewCode || files.length === 0) return [];
  const runs = (await runTests(await head(patch), { files, reruns: 1 })).flatMap(
    (suite) => suite.runs,
  );
  const unloaded = new Map(
    runs.flatMap(({ uncollected }) => uncollected).map(({ file, error }) => [file, error]),
  );
  const whole = [...unloaded].map(([file, error]) => failedWhole(file, error));
  return [...triedIn(runs), ...whole];
}
