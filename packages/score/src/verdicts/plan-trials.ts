import type { Group, Reach, Test, TestFile } from "../baseline/baseline.ts";

/** One run of some tests with a fault planted. A fault is missed when all its trials pass. */
export interface Trial {
  group: Group;
  /** In any order. Null runs `files` whole, in the usual order. */
  tests: Test[] | null;
  /** Null is every file of the group. */
  files: TestFile[] | null;
  reload: boolean;
  /**
   * A quick look for a catch, on code that earlier runs have used. What they left in it can make a
   * test pass, so a later trial always repeats this one on newly loaded code.
   */
  glance: boolean;
}

const byCloseness = (source: string) => (a: TestFile, b: TestFile) =>
  (b.closeness.get(source) ?? 0) - (a.closeness.get(source) ?? 0);

function testsByFile(reach: Reach): Map<TestFile, Test[]> {
  const files = new Map<TestFile, Test[]>();
  for (const test of reach.tests.filter(({ flaky }) => !flaky)) {
    const tests = files.get(test.file) ?? [];
    tests.push(test);
    files.set(test.file, tests);
  }
  return files;
}

/** For a runner that holds one test file in memory, and flips a switch in it. */
export function planPerFile(reach: Reach, source: string): Trial[] {
  const reaching = testsByFile(reach);
  const files = [...new Set([...reaching.keys(), ...reach.loadedByFiles])].sort(
    byCloseness(source),
  );
  const glances: Trial[] = [];
  const proofs: Trial[] = [];
  for (const file of files) {
    const { group } = file;
    const shared = reach.loadedByFiles.has(file) || reach.statefulIn.has(group);
    const tests =
      shared || file.orderMatters || group.orderMatters ? null : (reaching.get(file) ?? null);
    if (tests && group.replayable)
      glances.push({ group, tests, files: null, reload: false, glance: true });
    proofs.push({ group, tests, files: null, reload: true, glance: false });
  }
  return [...glances, ...proofs];
}

/** For a runner that forks the whole collected suite, and swaps the edited function into the fork. */
export function planPerSuite(
  reach: Reach,
  source: string,
  group: Group,
  canSwap: boolean,
): Trial[] {
  const trial = (part: Partial<Trial>): Trial => ({
    group,
    tests: null,
    files: null,
    reload: false,
    glance: false,
    ...part,
  });
  const reaching = testsByFile(reach);
  // A file that ran the site while loading holds values that a swap would leave as they were.
  const loadedForAll = !canSwap || reach.loadedByGroups.has(group);
  const swappable = loadedForAll
    ? []
    : [...reaching.keys()].filter((file) => !reach.loadedByFiles.has(file));
  const inOrder = swappable.filter((file) => file.orderMatters);
  const inAnyOrder = swappable.flatMap((file) =>
    file.orderMatters ? [] : (reaching.get(file) ?? []),
  );

  const trials: Trial[] = [];
  if (inAnyOrder.length > 0) trials.push(trial({ tests: inAnyOrder }));
  if (inOrder.length > 0 && !group.orderMatters) trials.push(trial({ files: inOrder }));
  if (loadedForAll || reach.loadedByFiles.size > 0) {
    const unswapped = [...reach.loadedByFiles, ...(loadedForAll ? reaching.keys() : [])];
    const [closest] = (unswapped.length > 0 ? unswapped : [...group.files]).sort(
      byCloseness(source),
    );
    if (closest && group.files.length > 1 && !group.orderMatters)
      trials.push(trial({ files: [closest], reload: true }));
    trials.push(trial({ reload: true }));
  } else if (reaching.size > 0 && (group.orderMatters || reach.statefulIn.has(group))) {
    trials.push(trial({}));
  }
  return trials;
}
