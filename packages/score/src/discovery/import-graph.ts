import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { languageOf } from "./source-paths.ts";

const QUOTED = /["'`]([^"'`\s]+)(?=["'`])/g;
const PYTHON_IMPORT = /(?:^|[:;])[ \t]*(?:from|import)\b((?:\([^()]*\)|\\\r?\n|[^\n])*)/gm;
const ONLY_DOTS = /^\.\.?(\/\.\.)*\/?$/;
const ENTRY_FILE = /^(index|__init__|__main__|conftest)$/;

/**
 * Which files may depend on which, going by names alone. Code depends on every file whose name
 * stands in one of its imports or strings, so aliases need no resolving and it errs towards more.
 */
export class ImportGraph {
  readonly #root: string;
  readonly #byName = new Map<string, string[]>();
  readonly #entriesByFolder = new Map<string, string[]>();
  readonly #direct = new Map<string, string[]>();

  constructor(root: string, files: readonly string[]) {
    this.#root = root;
    for (const path of files) {
      const { dir, base, name } = posix.parse(path);
      const isEntry = ENTRY_FILE.test(name) && languageOf(path) !== undefined;
      if (isEntry) addTo(this.#entriesByFolder, dir || ".", path);
      const stem = isEntry ? posix.basename(dir) : name;
      for (const key of languageOf(path) ? [base, stem] : [base]) addTo(this.#byName, key, path);
    }
  }

  /** These files, and all that they may depend on. */
  closure(files: Iterable<string>): Set<string> {
    const found = new Set(files);
    for (const file of found) for (const next of this.#dependenciesOf(file)) found.add(next);
    return found;
  }

  #dependenciesOf(path: string): string[] {
    const known = this.#direct.get(path) ?? (languageOf(path) ? this.#read(path) : []);
    this.#direct.set(path, known);
    return known;
  }

  #read(path: string): string[] {
    const text = readFileSync(join(this.#root, path), "utf8");
    const isPython = languageOf(path) === "python";
    const strings = [...text.matchAll(QUOTED)].map(([, string = ""]) => string);
    const names = new Set(strings.flatMap((string) => string.split(/[/?#]/)));
    for (const name of Array.from(names)) {
      // `./rates.js` may be rates.ts, and "shop.rates" may be a module to import or to patch.
      names.add(posix.parse(name).name);
      if (isPython) for (const part of name.split(/[.:]/)) names.add(part);
    }
    for (const [, statement = ""] of isPython ? text.matchAll(PYTHON_IMPORT) : []) {
      for (const word of statement.split(/[\s,.()\\;]+/)) names.add(word);
    }
    names.delete("");
    const named = [...names].flatMap((name) => this.#byName.get(name) ?? []);
    const usesFolders = isPython || strings.some((string) => ONLY_DOTS.test(string));
    return usesFolders ? [...named, ...this.#entriesAbove(path)] : named;
  }

  #entriesAbove(path: string): string[] {
    const folder = posix.dirname(path);
    const entries = this.#entriesByFolder.get(folder) ?? [];
    return folder === "." ? entries : [...entries, ...this.#entriesAbove(folder)];
  }
}

function addTo(lists: Map<string, string[]>, key: string, path: string): void {
  const list = lists.get(key) ?? [];
  list.push(path);
  lists.set(key, list);
}
