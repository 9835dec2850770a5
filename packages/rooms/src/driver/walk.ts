import { type Stats, lstatSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** What tools make, which says nothing of a product or of a room's work. */
const MADE = new Set([".git", "node_modules", ".venv", "__pycache__"]);

export interface Entry {
  /** From the top, which is itself "" if it is no folder. */
  path: string;
  place: string;
  stats: Stats;
}

/** All but folders, in order. It follows no link, and passes over what vanishes or is closed to it. */
export function* walk(top: string, path = ""): Generator<Entry> {
  const place = join(top, path);
  let names: string[];
  try {
    const stats = lstatSync(place);
    if (!stats.isDirectory()) return yield { path, place, stats };
    names = readdirSync(place).sort();
  } catch {
    return;
  }
  for (const name of names) if (!MADE.has(name)) yield* walk(top, join(path, name));
}

/** Undefined for what is not a plain file, is too large or cannot be read. */
export function bytesOf({ place, stats }: Omit<Entry, "path">, most: number): Buffer | undefined {
  try {
    return stats.isFile() && stats.size <= most ? readFileSync(place) : undefined;
  } catch {
    return undefined;
  }
}

export function asText(bytes: Buffer | undefined): string | undefined {
  return bytes?.includes(0) ? undefined : bytes?.toString();
}
