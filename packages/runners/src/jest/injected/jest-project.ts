import { readFileSync } from "node:fs";
import { nowMs } from "../../javascript/injected/switchboard.ts";
import type {
  Adapter,
  Context,
  EnvironmentClass,
  GlobalConfig,
  ProjectConfig,
  RuntimeClass,
  ScriptTransformer,
} from "./jest-internals.ts";
import { fromRunner, instrumented, settings } from "./project-jest.ts";
import { TypeCheckers } from "./type-checkers.ts";

type Pragmas = Record<string, string | string[] | undefined>;

/** All that it takes to make a test file's environment, found once. */
export interface Blueprint {
  path: string;
  project: JestProject;
  pragmas: Pragmas;
  environmentConfig: ProjectConfig;
  Environment: EnvironmentClass;
  Runtime: RuntimeClass;
  adapter: Adapter;
}

/** One of Jest's `projects`. Its transformers and their results last as long as the process. */
export class JestProject {
  readonly globalConfig: GlobalConfig;
  readonly config: ProjectConfig;
  readonly resolver: unknown;
  readonly transformer: ScriptTransformer;
  readonly types: TypeCheckers;
  /** The time spent in transformers so far, which loading a file again does not take. */
  transformMs = 0;

  static async open({ config, resolver }: Context, global: GlobalConfig): Promise<JestProject> {
    // Packages are links, and their real paths lie in the original project.
    const ignored = config.transformIgnorePatterns.flatMap((pattern) =>
      pattern.includes("node_modules") && pattern.includes(settings.root)
        ? [pattern, pattern.replaceAll(settings.root, settings.originalRoot)]
        : [pattern],
    );
    const linked = { ...config, transformIgnorePatterns: ignored };
    const { createScriptTransformer } = fromRunner("@jest/transform") as {
      createScriptTransformer: (config: ProjectConfig) => Promise<ScriptTransformer>;
    };
    return new JestProject(global, linked, resolver, await createScriptTransformer(linked));
  }

  private constructor(
    globalConfig: GlobalConfig,
    config: ProjectConfig,
    resolver: unknown,
    transformer: ScriptTransformer,
  ) {
    this.globalConfig = globalConfig;
    this.config = config;
    this.resolver = resolver;
    this.transformer = transformer;
    this.types = new TypeCheckers(transformer, config);
    for (const method of ["transform", "transformAsync"] as const) {
      const transform = transformer[method].bind(transformer);
      transformer[method] = (path, options, source) => {
        const began = nowMs();
        if (path.startsWith(settings.root)) this.types.noteLoaded(path);
        const mayMock = source !== undefined && instrumented.has(path);
        const result = transform(path, options, mayMock ? allowInMockFactories(source) : source);
        this.transformMs += nowMs() - began;
        return result;
      };
    }
  }

  async blueprint(path: string): Promise<Blueprint> {
    const { config, transformer } = this;
    const docblock = fromRunner("jest-docblock") as {
      extract(source: string): string;
      parse(comment: string): Pragmas;
    };
    const pragmas = docblock.parse(docblock.extract(readFileSync(path, "utf8")));
    const options = pragmas["jest-environment-options"];
    const testEnvironmentOptions = {
      ...config.testEnvironmentOptions,
      ...(typeof options === "string" && (JSON.parse(options) as object)),
    };
    const environment = this.#findEnvironment(pragmas["jest-environment"]);
    const runtime = fromRunner(config.runtime ?? "jest-runtime") as RuntimeClass & {
      default?: RuntimeClass;
    };
    return {
      path,
      project: this,
      pragmas,
      environmentConfig: { ...config, testEnvironmentOptions },
      Environment: await transformer.requireAndTranspileModule(environment),
      Runtime: runtime.default ?? runtime,
      adapter: await transformer.requireAndTranspileModule(config.testRunner),
    };
  }

  #findEnvironment(named: Pragmas[string]): string {
    if (named === undefined) return this.config.testEnvironment;
    const resolve = fromRunner("jest-resolve") as { resolveTestEnvironment(of: object): string };
    return resolve.resolveTestEnvironment({
      ...this.config,
      requireResolveFunction: (name: string) => fromRunner.resolve(name),
      testEnvironment: named,
    });
  }
}

/** Babel lets a `jest.mock` factory use an outer name only if it begins with "mock". */
function allowInMockFactories(source: string): string {
  return source.includes(".mock(")
    ? source.replace(/\b__proctor(?=[A-Z])/g, "mock__proctor")
    : source;
}
