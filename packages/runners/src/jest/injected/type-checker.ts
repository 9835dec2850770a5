import { readFileSync } from "node:fs";
import { type ImportResolver, Importers } from "./importers.ts";
import { instrumented } from "./project-jest.ts";

interface LanguageService {
  getSemanticDiagnostics(path: string): unknown[];
  getSyntacticDiagnostics(path: string): unknown[];
  getEmitOutput(path: string, onlyDeclarations: true, force: true): EmitOutput;
}

interface EmitOutput {
  emitSkipped: boolean;
  outputFiles: { text: string }[];
}

/** The parts of ts-jest 29's compiler that are used. */
export interface TsCompiler extends ImportResolver {
  configSet: {
    shouldReportDiagnostics: (path: string) => boolean;
    /** Throws, unless the project ignores these codes or only warns. */
    raiseDiagnostics(diagnostics: unknown[], path: string): void;
  };
  _languageService: LanguageService;
  _initialCompilerOptions: { noEmitOnError?: boolean; allowJs?: boolean };
  _fileContentCache: Map<string, string>;
  _fileVersionCache: Map<string, number>;
  _projectVersion: number;
}

const TYPESCRIPT = /\.[cm]?tsx?$/;
const JAVASCRIPT = /\.[cm]?jsx?$/;

let writtenTexts: Map<string, string> | undefined;

/** The files that have faults compiled in, as the user wrote them. */
function written(): Map<string, string> {
  writtenTexts ??= new Map(
    [...instrumented].map(([path, original]) => [path, readFileSync(original, "utf8")]),
  );
  return writtenTexts;
}

/**
 * ts-jest fails a test file that loads code with a type error. Code with faults compiled in is full
 * of them, so its check is turned off there, and made here on the text that a real edit would leave.
 */
export class TypeChecker {
  readonly #compiler: TsCompiler;
  readonly #reports: (path: string) => boolean;
  readonly #importers: Importers;
  readonly #files = new Set<string>();
  readonly #writtenDeclarations = new Map<string, string | undefined>();
  #checking = false;

  constructor(compiler: TsCompiler) {
    const { configSet } = compiler;
    this.#compiler = compiler;
    this.#importers = new Importers(compiler);
    this.#reports = configSet.shouldReportDiagnostics.bind(configSet);
    configSet.shouldReportDiagnostics = (path) => this.#checking && this.#reports(path);
    if (compiler._initialCompilerOptions.noEmitOnError)
      compiler._initialCompilerOptions.noEmitOnError = false;
  }

  /** False when the project does not have this file checked. */
  include(path: string): boolean {
    if (!this.#compiles(path) || !this.#reports(path)) return false;
    this.#files.add(path);
    return true;
  }

  checkAsWritten(path: string): void {
    this.#show(written());
    this.#raise(path);
  }

  errorWith(path: string, text: string): unknown {
    const importers = this.#importers.of(path, this.#files);
    const isChecked = this.#files.has(path);
    if (!this.#compiles(path) || (!isChecked && importers.length === 0)) return undefined;
    if (!this.#writtenDeclarations.has(path)) {
      this.#show(written(), path);
      this.#writtenDeclarations.set(path, this.#declarations(path));
    }
    this.#show(new Map(written()).set(path, text), path);
    try {
      if (isChecked) this.#raise(path);
      // Importers can break only if the edit changes what this file declares.
      const declared = this.#declarations(path);
      if (declared === undefined || declared !== this.#writtenDeclarations.get(path))
        for (const importer of importers) this.#raise(importer);
      return undefined;
    } catch (error) {
      if (error instanceof Error && error.name === "TSError") return error;
      throw error;
    }
  }

  #compiles(path: string): boolean {
    const { allowJs = false } = this.#compiler._initialCompilerOptions;
    return TYPESCRIPT.test(path) || (allowJs && JAVASCRIPT.test(path));
  }

  /** A file with a version is part of the program; the text of any other is only kept ready. */
  #show(texts: ReadonlyMap<string, string>, ...alsoNeeded: string[]): void {
    const compiler = this.#compiler;
    const { _fileContentCache: contents, _fileVersionCache: versions } = compiler;
    const renew = (path: string): void => {
      versions.set(path, (versions.get(path) ?? 0) + 2);
      compiler._projectVersion += 1;
    };
    for (const [path, text] of texts) {
      if (contents.get(path) === text) continue;
      contents.set(path, text);
      if (versions.has(path)) renew(path);
    }
    for (const path of [...this.#files, ...alsoNeeded]) if (!versions.has(path)) renew(path);
  }

  #raise(path: string): void {
    const { _languageService: service, configSet } = this.#compiler;
    const found = [
      ...service.getSemanticDiagnostics(path),
      ...service.getSyntacticDiagnostics(path),
    ];
    this.#checking = true;
    try {
      configSet.raiseDiagnostics(found, path);
    } finally {
      this.#checking = false;
    }
  }

  #declarations(path: string): string | undefined {
    const output = this.#compiler._languageService.getEmitOutput(path, true, true);
    return output.emitSkipped ? undefined : output.outputFiles.at(-1)?.text;
  }
}
