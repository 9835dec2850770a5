import type { TestKey } from "@proctor/runners";
import type { GroupFacts } from "./group-facts.ts";

/** What the tests do with no fault planted, and which of them reach each site. */
export interface Baseline {
  groups: Group[];
  tests: Map<TestKey, Test>;
  /** By site. A site that nothing reaches is absent. */
  reach: Map<number, Reach>;
  /** What it was made from. */
  facts: GroupFacts[];
  isSlow: boolean;
}

/** Tests that share a process in an ordinary run. */
export interface Group {
  name: string;
  files: TestFile[];
  loadMs: number;
  loopSteps: number;
  /** It passes only in a runner that has loaded nothing before. */
  needsNewRunner: boolean;
  /** Its files are not known to pass apart, so a fault is missed only once all have run in order. */
  orderMatters: boolean;
  /** Files that pass only after others, and those others. They are run together. */
  entangled: TestFile[];
}

export interface TestFile {
  /** From the project's folder. */
  path: string;
  group: Group;
  tests: Test[];
  /** Its tests are not known to pass in any order, so it is run whole. */
  orderMatters: boolean;
  /** For each source file, how many of its sites these tests reach. */
  closeness: Map<string, number>;
}

export interface Test {
  key: TestKey;
  name: string;
  file: TestFile;
  /** What trying it is expected to cost: at first, its quickest run with no fault. */
  ms: number;
  slowestMs: number;
  skipped: boolean;
  sitesReached: number;
  /** It passes again in a process that has already run it. */
  replayable: boolean;
  /** It has both passed and failed with no fault, and decides no verdict. */
  flaky: boolean;
  /** All this is known from an earlier run. */
  isRecalled: boolean;
}

export interface Reach {
  /** The tests that run the site themselves. */
  tests: Test[];
  /** Test files whose loading or suite-wide hooks run it. */
  loadedByFiles: Set<TestFile>;
  /** Groups in which it runs while shared modules load, before any one test file. */
  loadedByGroups: Set<Group>;
  /** Groups in which it runs for whichever test comes first, as code behind a cache does. */
  statefulIn: Set<Group>;
  /** It runs so early that no warm runner can plant a fault there. */
  beyondReload: boolean;
  /** In a slow suite, the only tests that can use what it computes while modules load. */
  usedBy?: Test[] | undefined;
}

export function actsOnLoad({ loadedByFiles, loadedByGroups }: Reach): boolean {
  return loadedByFiles.size + loadedByGroups.size > 0;
}
