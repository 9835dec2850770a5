import { posix } from "node:path";
import { wordsIn } from "./statements.ts";

interface Entry<Item> {
  item: Item;
  module: string[];
  isImport: boolean;
}

const isEntryFile = (path: string): boolean => /(^|\/)(__init__|index)\.\w+$/.test(path);

/** The words by which an import names a file. */
export function moduleWords(path: string): string[] {
  const { dir, name: stem } = posix.parse(path);
  return wordsIn(isEntryFile(path) ? posix.basename(dir) : stem);
}

/** What each top-level name may mean, across files. It resolves no import, so it errs towards more. */
export class NameIndex<Item> {
  readonly #entries = new Map<string, Entry<Item>[]>();

  add(name: string, path: string, item: Item, isImport: boolean): void {
    if (isImport && !isEntryFile(path)) return;
    const entries = this.#entries.get(name) ?? [];
    this.#entries.set(name, entries);
    entries.push({ item, isImport, module: moduleWords(path) });
  }

  /** Those in the files that the `hints` name, if one of them defines it. Otherwise all. */
  find(name: string, hints: ReadonlySet<string>): Item[] {
    const all = this.#entries.get(name) ?? [];
    const hinted = all.filter(({ module }) => module.every((word) => hints.has(word)));
    const isDefined = hinted.some(({ isImport, module }) => !isImport && module.length > 0);
    return (isDefined ? hinted : all).map(({ item }) => item);
  }
}
