import { posix } from "node:path";
import { wordsIn } from "./statements.ts";

interface Entry<Item> {
  item: Item;
  /** The words by which an import names its file. */
  module: string[];
  isImport: boolean;
}

/** What each top-level name may mean, across files. It resolves no import, so it errs towards more. */
export class NameIndex<Item> {
  readonly #entries = new Map<string, Entry<Item>[]>();

  add(name: string, path: string, item: Item, isImport: boolean): void {
    const { dir, name: stem } = posix.parse(path);
    const isEntryFile = stem === "__init__" || stem === "index";
    if (isImport && !isEntryFile) return;
    const entries = this.#entries.get(name) ?? [];
    this.#entries.set(name, entries);
    entries.push({ item, isImport, module: wordsIn(isEntryFile ? posix.basename(dir) : stem) });
  }

  /** Those in the files that the `hints` name, if one of them defines it. Otherwise all. */
  find(name: string, hints: ReadonlySet<string>): Item[] {
    const all = this.#entries.get(name) ?? [];
    const hinted = all.filter(({ module }) => module.every((word) => hints.has(word)));
    const isDefined = hinted.some(({ isImport, module }) => !isImport && module.length > 0);
    return (isDefined ? hinted : all).map(({ item }) => item);
  }
}
