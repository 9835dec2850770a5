import type { Lane } from "../lanes/lane.ts";
import type { Group, TestFile } from "./baseline.ts";
import { passed } from "./flaky-tests.ts";

/**
 * A file that fails out of order, and by itself too, rests on another file's tests. Finds such
 * files and what they rest on, so that only those need be run together.
 */
export async function findEntangled(lane: Lane, group: Group, quietMs: number): Promise<void> {
  if (group.files.length < 2 || group.orderMatters) return;
  const quarantined = group.files.flatMap(({ tests }) =>
    tests.filter(({ flaky }) => flaky).map(({ key }) => key),
  );
  const pass = async (files: TestFile[]): Promise<boolean> =>
    passed(
      await lane.run({
        group: group.name,
        files: files.map(({ path }) => path),
        quarantined,
        quietMs,
      }),
    );

  const dependent: TestFile[] = [];
  for (const file of group.files.filter(({ orderMatters }) => orderMatters)) {
    if (file.tests.every(({ isRecalled }) => isRecalled)) continue;
    if (!(await pass([file]))) dependent.push(file);
  }
  if (dependent.length === 0) return;

  const others = group.files.filter((file) => !dependent.includes(file));
  const needed = await leastThatSuffices(others.length, (count) =>
    pass([...others.slice(0, count), ...dependent]),
  );
  if (needed === undefined) {
    group.orderMatters = true;
    return;
  }
  const last = others.slice(Math.max(0, needed - 1), needed);
  const lastSuffices = needed < 2 || (await pass([...last, ...dependent]));
  const before = lastSuffices ? last : others.slice(0, needed);
  group.entangled = [...new Set([...group.entangled, ...before, ...dependent])];
}

/** Doubles and then halves, so that a small answer costs only small tries. */
async function leastThatSuffices(
  most: number,
  suffices: (count: number) => Promise<boolean>,
): Promise<number | undefined> {
  let tooFew = -1;
  let enough = 0;
  while (!(await suffices(enough))) {
    if (enough === most) return undefined;
    tooFew = enough;
    enough = Math.min(most, 2 * enough + 1);
  }
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (await suffices(middle)) enough = middle;
    else tooFew = middle;
  }
  return enough;
}
