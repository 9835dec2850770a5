/** The parts of a Vitest worker that are used, and where each version from 1 to 5 keeps them. */
import { importDependency, importVitest, major } from "./project-vitest.ts";

export interface Task {
  type: string;
  name: string;
  mode: string;
  suite?: Task;
  /** Only suites have these, and a file is a suite. */
  tasks?: Task[];
  result?: { state: string; errors?: unknown[] } | undefined;
}

interface Mocker {
  reset?(): void;
}

export interface BaseRunner {
  config: { dangerouslyIgnoreUnhandledErrors?: boolean; passWithNoTests?: boolean };
  cancelRun: boolean;
  snapshotClient: { clear(): void; snapshotState?: unknown };
  moduleRunner?: { mocker?: Mocker };
  __vitest_executor?: { mocker: Mocker };
  importFile(path: string, source: string): unknown;
  onBeforeRunTask(test: Task): Promise<void>;
  onAfterRunTask(test: Task): void;
  onAfterRunSuite(suite: Task): Promise<void>;
}

type RunnerClass = new (config: unknown) => BaseRunner;
type StartTests = (specs: unknown[], runner: object) => Promise<Task[]>;
type Resets = "useRealTimers" | "restoreAllMocks" | "unstubAllEnvs" | "unstubAllGlobals";

interface SnapshotEnvironment {
  resolvePath(path: string): Promise<string>;
}

interface WorkerState {
  filepath: string;
  config: { snapshotOptions: { snapshotEnvironment: SnapshotEnvironment } };
  evaluatedModules?: { idToModuleMap: Map<string, Record<string, unknown>> };
  moduleCache?: Map<string, unknown>;
  mockMap?: Map<string, unknown>;
}

const index = await importVitest<{
  TestRunner?: RunnerClass;
  vi: Record<Resets | "resetConfig" | "resetModules", () => void>;
}>("index.js");

export const { vi } = index;

export const TestRunner =
  index.TestRunner ??
  (await importVitest<{ VitestTestRunner: RunnerClass }>("runners.js")).VitestTestRunner;

export const { startTests } = await (major >= 5
  ? importVitest<{ startTests: StartTests }>("browser.js")
  : importDependency<{ startTests: StartTests }>("@vitest/runner"));

export const workerState = Reflect.get(globalThis, "__vitest_worker__") as WorkerState;

export function fileSpec(path: string): unknown {
  return major >= 3 ? { filepath: path } : path;
}

/** What Vitest itself does between two files that share a worker. */
export function resetModules(runner: BaseRunner): void {
  (runner.moduleRunner ?? runner.__vitest_executor)?.mocker?.reset?.();
  workerState.mockMap?.clear();
  vi.resetModules();
  // That leaves the results of mock factories.
  for (const [id, module] of workerState.evaluatedModules?.idToModuleMap ?? []) {
    if (id.startsWith("mock:"))
      Object.assign(module, { promise: undefined, exports: undefined, evaluated: false });
  }
  if (major >= 4) return;
  for (const id of workerState.moduleCache?.keys() ?? []) {
    if (id.startsWith("mock:")) workerState.moduleCache?.delete(id);
  }
}

/** From version 4, a worker keeps a module's code, and would not ask the host for it again. */
export function forgetCompiled(path: string): void {
  if (major < 4) return;
  for (const module of workerState.evaluatedModules?.idToModuleMap.values() ?? []) {
    if (module.file === path) module.meta = undefined;
  }
}
