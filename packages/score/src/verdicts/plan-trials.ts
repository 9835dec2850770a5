import type { Group, Reach, Test, TestFile } from "../baseline/baseline.ts";

/** One run of some tests with a fault planted. A fault is missed when all its trials pass. */
export interface Trial {
  group: Group;
  /** In any order. Null runs `files` whole, in the usual order. */
  tests: Test[] | null;
  /** Null is every file of the group. */
  files: TestFile[] | null;
  /** Tests of those files that need not run. */
  without?: Test[];
  reload: boolean;
  /**
   * A quick look for a catch, on code that earlier runs have used. What they left in it can make a
   * test pass, so a later trial always repeats this one on newly loaded code.
   */
  glance: boolean;
  /** Only its likeliest part is run, since a later trial runs the whole group. */
  guess: boolean;
  /** What the fault computes may stay in the loaded code, which is then unfit for glances. */
  stays: boolean;
}

function trialOf(group: Group, part: Partial<Trial>): Trial {
  const plain = { reload: false, glance: false, guess: false, stays: false };
  return { group, tests: null, files: null, ...plain, ...part };
}

function glancesAt(group: Group, tests: readonly Test[]): Trial[] {
  const replayable = tests.filter((test) => test.replayable);
  return replayable.length > 0 ? [trialOf(group, { tests: replayable, glance: true })] : [];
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
    const tests = reaching.get(file) ?? [];
    const stays = reach.loadedByFiles.has(file) || reach.statefulIn.has(group);
    const whole = stays || file.orderMatters || group.orderMatters;
    if (!stays) glances.push(...glancesAt(group, tests));
    proofs.push(trialOf(group, { tests: whole ? null : tests, reload: true, stays }));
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
  const reaching = testsByFile(reach);
  const testsOf = (files: TestFile[]): Test[] => files.flatMap((file) => reaching.get(file) ?? []);
  // A file that ran the site while loading holds values that a swap would leave as they were.
  const loadedForAll = !canSwap || reach.loadedByGroups.has(group);
  const actsOnLoad = loadedForAll || reach.loadedByFiles.size > 0;
  const swappable = loadedForAll
    ? []
    : [...reaching.keys()].filter((file) => !reach.loadedByFiles.has(file));
  const standsAlone = (file: TestFile): boolean =>
    !group.orderMatters && !(file.orderMatters && group.entangled.includes(file));

  const needsWhole =
    actsOnLoad || (reaching.size > 0 && (group.orderMatters || reach.statefulIn.has(group)));

  const trials = reach.statefulIn.has(group) ? [] : glancesAt(group, testsOf(swappable));
  const inAnyOrder = testsOf(swappable.filter((file) => !file.orderMatters));
  if (inAnyOrder.length > 0) trials.push(trialOf(group, { tests: inAnyOrder, guess: needsWhole }));
  const inOrder = swappable.filter((file) => file.orderMatters && standsAlone(file));
  if (inOrder.length > 0) trials.push(trialOf(group, { files: inOrder }));

  const users = new Set(reach.usedBy);
  const using = reach.usedBy && [...new Set(reach.usedBy.map(({ file }) => file))];
  const without = using?.flatMap(({ tests }) => tests.filter((test) => !users.has(test))) ?? [];
  // A guess at the likeliest file saves nothing where there is only one.
  if (actsOnLoad && (using ?? group.files).length > 1) {
    const tiers = loadedForAll
      ? [[...reach.loadedByFiles, ...reaching.keys()], using ?? group.files]
      : [[...reach.loadedByFiles]];
    const unswapped = new Set(tiers.flatMap((tier) => tier.toSorted(byCloseness(source))));
    const files = [...unswapped].filter(standsAlone);
    if (files.length > 0)
      trials.push(trialOf(group, { files, without, reload: true, guess: true }));
  }
  if (needsWhole) {
    trials.push(trialOf(group, { reload: actsOnLoad, files: using ?? null, without }));
  } else if (group.entangled.some((file) => reaching.has(file))) {
    trials.push(trialOf(group, { files: group.entangled }));
  }
  return trials;
}
