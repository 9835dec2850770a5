import { posix } from "node:path";
import { isTestFile } from "../discovery/source-paths.ts";
import { withLanes } from "../lanes/with-lanes.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { TestPicker } from "./changed-tests.ts";

/** A test or, with no name, the loading of its file. */
interface Reaching {
  file: string;
  name?: string;
  reached: number[];
}

/** The sites of today's source that these tests reach, when run as they were before a change. */
export async function reachAtBase(
  bench: Workbench,
  overlay: Workbench["overlay"],
  pickers: ReadonlyMap<string, TestPicker>,
): Promise<Set<number>> {
  const paths = [...pickers.keys()]
    .filter(isTestFile)
    .map((path) => posix.relative(bench.directory, path));
  const tests = paths.length > 0 ? await record({ ...bench, overlay, testPaths: paths }) : [];
  // One file that no longer loads, since its code is gone too, can keep the others from running.
  for (const path of paths.length > 1 && tests.length === 0 ? paths : []) {
    tests.push(...(await record({ ...bench, overlay, testPaths: [path] })));
  }
  return new Set(
    tests
      .filter(({ file, name }) => {
        const picks = pickers.get(posix.join(bench.directory, file));
        return picks && (name === undefined || picks(name));
      })
      .flatMap(({ reached }) => reached),
  );
}

function record(bench: Workbench): Promise<Reaching[]> {
  return withLanes(bench, 1, async ({ first: lane }) => {
    const started = await lane.start();
    const tests: Reaching[] = [];
    for (const group of typeof started === "string" ? [] : started.groups) {
      const request = {
        group,
        record: true,
        reload: true,
        bail: false,
        quietMs: bench.testTimeoutMs,
      };
      const result = await lane.run(request);
      const loads = result.loads.flatMap(({ file, reached }) =>
        file === null ? [] : [{ file, reached }],
      );
      tests.push(...result.tests, ...loads);
    }
    return tests;
  });
}
