import type { RunResult, TestKey } from "@proctor/runners";
import type { Lane, LaneRun } from "../lanes/lane.ts";

const MOST_TRIES_ALONE = 10;
const LEAST_TRIES_ALONE = 4;
const TRYING_MS = 15_000;
const FILE_RERUNS = 4;
/** More failures than this are no accident. */
const MOST_FLAKY = 10;

export function passed({ ending, failures }: RunResult): boolean {
  return ending === "finished" && failures.length === 0;
}

/** Whether a test both passes and fails by itself, on newly loaded code with no fault. */
export async function isFlakyAlone(lane: Lane, like: LaneRun, key: TestKey): Promise<boolean> {
  const { group, quietMs, needsNewRunner = false } = like;
  const alone = { group, quietMs, needsNewRunner, tests: [key], reload: lane.keepsState };
  const endsAt = performance.now() + TRYING_MS;
  const seen = new Set<boolean>();
  for (let tries = 0; tries < MOST_TRIES_ALONE && seen.size < 2; tries += 1) {
    if (tries >= LEAST_TRIES_ALONE && performance.now() > endsAt) break;
    const result = await lane.run(alone);
    if (result.ending !== "finished") return false;
    seen.add(passed(result));
  }
  return seen.size === 2;
}

/** The tests that failed, if each failure has one and they are few. */
export function failedTests({ ending, failures }: RunResult): TestKey[] | undefined {
  const keys = new Set(failures.map(({ key }) => key));
  if (ending !== "finished" || keys.has(null) || keys.size > MOST_FLAKY) return undefined;
  return [...keys].filter((key) => key !== null);
}

/** For a suite too slow to repeat: reruns only the failing tests' files. Returns the tests that ever failed, unless one always did. */
export async function rerunFailingFiles(
  lane: Lane,
  request: LaneRun,
  first: RunResult,
): Promise<TestKey[] | undefined> {
  let failing = failedTests(first);
  if (!failing) return undefined;
  const flaky = new Set(failing);
  for (let left = FILE_RERUNS; left > 0 && failing.length > 0; left -= 1) {
    const files = filesOf(first, failing);
    const again = failedTests(await lane.run({ ...request, files, reuse: false }));
    if (!again) return undefined;
    for (const key of again) flaky.add(key);
    failing = failing.filter((key) => again.includes(key));
  }
  return failing.length === 0 ? [...flaky] : undefined;
}

export function filesOf({ tests }: RunResult, keys: readonly TestKey[]): string[] {
  return [...new Set(tests.filter(({ key }) => keys.includes(key)).map(({ file }) => file))];
}
