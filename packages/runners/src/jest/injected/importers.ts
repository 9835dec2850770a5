import { readFileSync } from "node:fs";

export interface ImportResolver {
  _ts: {
    preProcessFile(
      text: string,
      imports: true,
      requires: true,
    ): { importedFiles: { fileName: string }[] };
  };
  _resolveModuleName(name: string, from: string): { resolvedModule?: { resolvedFileName: string } };
}

/** Which of the project's files import which, as TypeScript sees it: imports of types count. */
export class Importers {
  readonly #resolver: ImportResolver;
  readonly #read = new Set<string>();
  readonly #direct = new Map<string, string[]>();

  constructor(resolver: ImportResolver) {
    this.#resolver = resolver;
  }

  /** Those of `files` that import `path`, directly or through others. */
  of(path: string, files: ReadonlySet<string>): string[] {
    for (const file of files) this.#follow(file);
    const found = new Set([path]);
    for (const file of found)
      for (const importer of this.#direct.get(file) ?? []) found.add(importer);
    return [...found].filter((file) => file !== path && files.has(file));
  }

  #follow(file: string): void {
    if (this.#read.has(file)) return;
    this.#read.add(file);
    const text = readFileSync(file, "utf8");
    for (const { fileName } of this.#resolver._ts.preProcessFile(text, true, true).importedFiles) {
      const path = this.#resolver._resolveModuleName(fileName, file).resolvedModule
        ?.resolvedFileName;
      if (path === undefined || path.includes("/node_modules/")) continue;
      const importers = this.#direct.get(path) ?? [];
      importers.push(file);
      this.#direct.set(path, importers);
      this.#follow(path);
    }
  }
}
