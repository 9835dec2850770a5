import { posix } from "node:path";
import type { TestRecord } from "@proctor/runners";
import { isTestFile } from "../discovery/source-paths.ts";
import { withLanes } from "../lanes/with-lanes.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { TestPicker } from "./changed-tests.ts";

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
      .filter(({ file, name }) => pickers.get(posix.join(bench.directory, file))?.(name))
      .flatMap(({ reached }) => reached),
  );
}

function record(bench: Workbench): Promise<TestRecord[]> {
  return withLanes(bench, 1, async ({ first: lane }) => {
    const started = await lane.start();
    const tests: TestRecord[] = [];
    for (const group of typeof started === "string" ? [] : started.groups) {
      const request = {
        group,
        record: true,
        reload: true,
        bail: false,
        quietMs: bench.testTimeoutMs,
      };
      tests.push(...(await lane.run(request)).tests);
    }
    return tests;
  });
}
