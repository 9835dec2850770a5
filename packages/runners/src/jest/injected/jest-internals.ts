/** The parts of Jest 29 and 30 that are used. An optional one exists in only some versions. */

export interface GlobalConfig {
  forceExit?: boolean;
}

export interface ProjectConfig {
  displayName?: { name: string };
  runner: string;
  runtime?: string;
  setupFiles: string[];
  testEnvironment: string;
  testEnvironmentOptions: object;
  testRunner: string;
  transformIgnorePatterns: string[];
}

/** One of Jest's `projects`, with its haste map. */
export interface Context {
  config: ProjectConfig;
  resolver: unknown;
}

export interface TestFile {
  path: string;
  context: Context;
}

type Transform = (path: string, options: unknown, source?: string) => unknown;

export interface ScriptTransformer {
  transform: Transform;
  transformAsync: Transform;
  shouldTransform(path: string): boolean;
  requireAndTranspileModule<T>(path: string): Promise<T>;
  _getTransformer(path: string): { transformer: object } | null | undefined;
}

export interface Environment {
  global: typeof globalThis;
  handleTestEvent?: (event: CircusEvent, state: CircusState) => unknown;
  setup(): Promise<void>;
  teardown(): Promise<void>;
}

export type EnvironmentClass = new (configs: object, context: object) => Environment;

export interface Runtime {
  requireInternalModule: (from: string, name?: string) => unknown;
  requireModule(path: string): unknown;
  unstable_shouldLoadAsEsm(path: string): boolean;
  unstable_importModule(path: string): Promise<unknown>;
  teardown(): void;
}

export type RuntimeClass = new (...parts: unknown[]) => Runtime;

/** jest-circus's entry: it loads a test file and runs it. */
export type Adapter = (...parts: unknown[]) => Promise<unknown>;

/** The half of jest-circus that lives inside the environment. */
export interface Circus {
  initialize(options: unknown): Promise<{ snapshotState: SnapshotState }>;
  runAndTransformResultsToJestFormat(options: unknown): Promise<unknown>;
}

export interface SnapshotState {
  _snapshotData: object;
  clear(): void;
}

export interface DescribeBlock {
  type: "describeBlock";
  name: string;
  parent?: DescribeBlock;
  children: (DescribeBlock | TestEntry)[];
}

export interface TestEntry {
  type: "test";
  name: string;
  parent: DescribeBlock;
  concurrent: boolean;
  /** Each is what was thrown, alone or first in a pair. */
  errors: unknown[];
}

export interface CircusState {
  rootDescribeBlock: DescribeBlock;
  unhandledErrors: unknown[];
  parentProcess: unknown;
  describeRetryOptions?: WeakMap<DescribeBlock, unknown>;
}

export interface CircusEvent {
  name: string;
  test?: TestEntry;
  error?: unknown;
}
