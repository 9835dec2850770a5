import type { ProjectConfig, ScriptTransformer } from "./jest-internals.ts";
import { type TsCompiler, TypeChecker } from "./type-checker.ts";

interface TsJest {
  _configsFor?(options: object): unknown;
  _compiler?: { _compilerInstance?: TsCompiler };
}

/** Finds, for each file of a Jest project, the ts-jest compiler that would type-check it. */
export class TypeCheckers {
  readonly #transformer: ScriptTransformer;
  readonly #config: ProjectConfig;
  readonly #checkers = new Map<TsCompiler, TypeChecker>();
  readonly #seen = new Set<string>();
  /** Loaded here, and not yet shown to pass as they were written. */
  readonly #unproven = new Map<string, TypeChecker>();

  constructor(transformer: ScriptTransformer, config: ProjectConfig) {
    this.#transformer = transformer;
    this.#config = config;
  }

  /** Call before the file is transformed. */
  noteLoaded(path: string): void {
    if (this.#seen.has(path)) return;
    const checker = this.#checkerFor(path);
    this.#seen.add(path);
    if (checker?.include(path)) this.#unproven.set(path, checker);
  }

  /** For a file that another process has loaded. */
  include(path: string): void {
    this.#checkerFor(path)?.include(path);
  }

  /** Checks the newly loaded files as they were written, and returns them. Throws as ts-jest would. */
  proveLoaded(): string[] {
    for (const [path, checker] of this.#unproven) checker.checkAsWritten(path);
    const paths = [...this.#unproven.keys()];
    this.#unproven.clear();
    return paths;
  }

  /** What ts-jest would throw if the file held this text. */
  errorWith(path: string, text: string): unknown {
    for (const checker of this.#checkers.values()) {
      const error = checker.errorWith(path, text);
      if (error) return error;
    }
    return undefined;
  }

  #checkerFor(path: string): TypeChecker | undefined {
    if (!this.#transformer.shouldTransform(path)) return undefined;
    const tsJest: TsJest | undefined = this.#transformer._getTransformer(path)?.transformer;
    tsJest?._configsFor?.({ config: this.#config, cacheFS: new Map() });
    const compiler = tsJest?._compiler?._compilerInstance;
    // With `isolatedModules` there is no language service, and no check.
    if (!compiler?._languageService) return undefined;
    const checker = this.#checkers.get(compiler) ?? new TypeChecker(compiler);
    this.#checkers.set(compiler, checker);
    return checker;
  }
}
