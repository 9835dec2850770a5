import { existsSync, globSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { isWithin, product } from "./places.ts";
import { Refusal } from "./protocol.ts";
import type { Entry } from "./walk.ts";

const MOST_FILES = 20_000;
const MOST_BYTES = 500_000_000;

export function matching(path: string): string[] {
  return existsSync(join(product(), path)) ? [path] : globSync(path, { cwd: product() }).sort();
}

/** The plain files at and under these paths. A link counts as its target, if that is the repository's. */
export function shipped(paths: readonly string[]): Entry[] {
  return [...eachShipped(paths)];
}

export function shipsAnything(paths: readonly string[]): boolean {
  return !eachShipped(paths).next().done;
}

function* eachShipped(paths: readonly string[]): Generator<Entry> {
  const seen = new Set<string>();
  let bytes = 0;
  function* visit(path: string, above: readonly string[]): Generator<Entry> {
    const given = join(product(), path);
    const place = existsSync(given) ? realpathSync(given) : "";
    if (!isWithin(product(), place) || above.includes(place) || seen.has(path)) return;
    const stats = statSync(place);
    if (stats.isFile()) seen.add(path);
    bytes += stats.size;
    if (seen.size > MOST_FILES || bytes > MOST_BYTES)
      throw new Refusal("A bundle or a fixture may hold 20,000 files and 500 MB. Name less.");
    if (stats.isFile()) yield { path, place, stats };
    for (const name of stats.isDirectory() ? readdirSync(place).sort() : [])
      if (name !== ".git" && name !== "__pycache__")
        yield* visit(join(path, name), [...above, place]);
  }
  for (const path of paths) yield* visit(path, []);
}
