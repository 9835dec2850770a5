/** What the engine and the code injected into a test process say to each other, as JSON lines. */

/** Names a test by its place in its file, since titles repeat and can hold random values. */
export type TestKey = string;

export interface RunRequest {
  /** Tests of one group share a process in an ordinary run: a Vitest file, or a whole pytest suite. */
  group: string;
  /** These tests, in about this order. With null, every test of `files`, in the usual order. */
  tests: TestKey[] | null;
  /** With null, every file of the group. */
  files: string[] | null;
  /** Tests to leave out of those files. Only for a runner that keeps no state. */
  without: TestKey[];
  /**
   * Load the project's code again first, so that a fault can act while it loads. A runner that
   * keeps state holds one group at a time, and needs this to change to another.
   */
  reload: boolean;
  /**
   * Run in the process that the last such run used or, with `reload`, in one that is kept for the
   * next. A runner that keeps state always does.
   */
  reuse: boolean;
  reversed: boolean;
  /** Report each test with the sites that it reached. */
  record: boolean;
  /** Stop at the first failure. */
  bail: boolean;
  fault: PlantedFault | null;
  /** Tests whose failures do not count. */
  quarantined: TestKey[];
  /** What the tests needed with no fault, from which a loop is judged endless. */
  usual: { slowestTestMs: number; loopSteps: number } | null;
  /** After this long, a runner may give up on a test that is only waiting. */
  patienceMs: number | null;
}

export interface PlantedFault {
  site: number;
  file: string;
  line: number;
  lastLine: number;
  /** What stands in place of those lines. */
  editedLines: string[];
  /** It changes one literal default of a Python function to another. */
  isDefault: boolean;
}

export interface TestRecord {
  key: TestKey;
  file: string;
  name: string;
  ms: number;
  skipped: boolean;
  reached: number[];
}

/** Sites reached outside any test: for one test file, or with null for all of the group. */
export interface LoadRecord {
  file: string | null;
  ms: number;
  reached: number[];
  /** They ran before the point from which this runner can reload. */
  beyondReload?: boolean;
}

export interface TestFailure {
  /** Null when the failure belongs to no test, as when a file cannot be imported. */
  key: TestKey | null;
  name: string;
  message: string;
  /** An error that surfaced by itself, which an earlier run may have left behind. */
  stray?: boolean;
}

export interface RunEnd {
  /** `needs-reload`: this fault cannot be judged in code that is already loaded. */
  ending: "finished" | "endless" | "crashed" | "needs-reload";
  /** The test whose waiting outlasted `patienceMs`. The run then ends as `needs-reload`. */
  stalled?: TestKey | null;
  /** False when the fault is known not to have run. */
  faultRan: boolean;
  /** What this or an earlier run did may outlast it, in memory or on disk. */
  mayHaveLeaked: boolean;
  loopSteps: number;
  /** The time spent inside tests and their hooks. */
  testMs: number;
}

export type RunMessage =
  | { type: "started"; name: string }
  | ({ type: "tested" } & TestRecord)
  | ({ type: "loaded" } & LoadRecord)
  | ({ type: "failed" } & TestFailure)
  | ({ type: "ended" } & RunEnd);
