import { EventEmitter } from "node:events";
import type {
  Circus,
  CircusEvent,
  CircusState,
  Environment,
  Runtime,
  SnapshotState,
} from "./jest-internals.ts";
import type { Blueprint } from "./jest-project.ts";
import { Leftovers } from "./leftovers.ts";
import { fromRunner } from "./project-jest.ts";
import { SourceCache, shareJestsDependencies } from "./shared-loading.ts";

interface JestUtil {
  setGlobal(global: object, name: string, value: unknown, afterTeardown: "retain"): void;
  /** Jest 30 empties the objects that it finds on a global when it tears that down. */
  protectProperties?(value: unknown): void;
}

/** A test file that jest-circus has loaded, and is about to run. */
export interface Collected {
  state: CircusState;
  /** Runs whatever tests `state` holds, through their real lifecycle. Saves no snapshot. */
  run(): Promise<void>;
}

/** A test environment with its module registry, made in the order that jest-runner makes them. */
export class Sandbox {
  readonly leftovers: Leftovers;
  onEvent: (event: CircusEvent) => void = () => {};

  readonly #blueprint: Blueprint;
  readonly #environment: Environment;
  readonly #runtime: Runtime;

  constructor(blueprint: Blueprint, board: object) {
    const { path, project, pragmas, environmentConfig, Environment, Runtime } = blueprint;
    const { config, globalConfig, resolver, transformer } = project;
    const util = fromRunner("jest-util") as JestUtil;
    const { NullConsole } = fromRunner("@jest/console") as {
      NullConsole: new (...parts: unknown[]) => object;
    };
    const console = new NullConsole(process.stdout, process.stdout, () => "");
    const environment = new Environment(
      { globalConfig, projectConfig: environmentConfig },
      { console, docblockPragmas: pragmas, testPath: path },
    );
    util.setGlobal(environment.global, "console", console, "retain");
    util.protectProperties?.(board);
    Object.defineProperty(environment.global, "__proctor__", { value: board });
    this.leftovers = new Leftovers(environment.global);
    this.#blueprint = blueprint;
    this.#environment = environment;
    const coverage = { collectCoverage: false, collectCoverageFrom: [], coverageProvider: "babel" };
    const parts = [config, environment, resolver, transformer, new SourceCache(), coverage];
    this.#runtime = new Runtime(...parts, path, globalConfig);
    shareJestsDependencies(this.#runtime);
  }

  /** Whether `jest.retryTimes` was called for the whole file. */
  get retries(): boolean {
    return Number(Reflect.get(this.#environment.global, Symbol.for("RETRY_TIMES"))) > 0;
  }

  /** Throws what the set-up files or the test file throw. */
  async collect(): Promise<Collected> {
    const runtime = this.#runtime;
    for (const path of this.#blueprint.project.config.setupFiles) {
      if (runtime.unstable_shouldLoadAsEsm(path)) {
        await runtime.unstable_importModule(path);
      } else {
        const exported = runtime.requireModule(path);
        if (typeof exported === "function") await exported();
      }
    }
    await this.#environment.setup();
    return this.#pauseAdapter();
  }

  async close(): Promise<void> {
    this.onEvent = () => {};
    try {
      this.#runtime.teardown();
      await this.#environment.teardown();
    } finally {
      this.leftovers.stopTimers();
    }
  }

  /** Lets jest-circus's adapter load the file, and holds it for good where it would run the tests. */
  #pauseAdapter(): Promise<Collected> {
    const { path, project, adapter } = this.#blueprint;
    const environment = this.#environment;
    const runtime = this.#runtime;
    let state: CircusState;
    let resetSnapshots: () => void;

    const ownHandler = environment.handleTestEvent?.bind(environment);
    environment.handleTestEvent = (event, current) => {
      state = current;
      const handled = ownHandler?.(event, current);
      if (!handled) return this.onEvent(event);
      return Promise.resolve(handled).then(() => this.onEvent(event));
    };

    return new Promise((resolve, reject) => {
      const { requireInternalModule } = runtime;
      runtime.requireInternalModule = (circusPath): Circus => {
        runtime.requireInternalModule = requireInternalModule;
        const circus = runtime.requireInternalModule(circusPath) as Circus;
        return {
          async initialize(options) {
            const initialized = await circus.initialize(options);
            resetSnapshots = rememberSnapshots(initialized.snapshotState);
            return initialized;
          },
          runAndTransformResultsToJestFormat(options) {
            const run = async (): Promise<void> => {
              // Each run ends by taking circus's listeners for uncaught errors off this.
              state.parentProcess = new EventEmitter();
              resetSnapshots();
              await circus.runAndTransformResultsToJestFormat(options);
            };
            resolve({ state, run });
            return new Promise(() => {});
          },
        };
      };
      adapter(project.globalConfig, project.config, environment, runtime, path).catch(reject);
    });
  }
}

/** A snapshot that is not on disk is added in memory, where a later run must not find it. */
function rememberSnapshots(snapshots: SnapshotState): () => void {
  const onDisk = { ...snapshots._snapshotData };
  return () => {
    snapshots.clear();
    snapshots._snapshotData = Object.assign(Object.create(null) as object, onDisk);
  };
}
