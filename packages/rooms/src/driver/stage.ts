import { createHash } from "node:crypto";
import {
  appendFileSync,
  chmodSync,
  copyFileSync,
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { isWithin, product } from "./places.ts";
import { APPS_HOME, type Answer, BUNDLE, ROOM, Refusal, type Requests } from "./protocol.ts";
import { type Entry, bytesOf, walk } from "./walk.ts";

const MOST_FILES = 20_000;
const MOST_BYTES = 500_000_000;
/** A larger file is known by its size. */
const MOST_DIGESTED = 5_000_000;

export function digest({ paths }: Requests["digest"]): Answer<"digest"> {
  const digestOf = (data: string | Buffer): string =>
    createHash("sha256").update(data).digest("hex").slice(0, 16);
  const files = [...(paths ? shipped(paths.flatMap(matching)) : walk(product()))].map(
    (entry): [string, string] => [
      entry.path,
      digestOf(bytesOf(entry, MOST_DIGESTED) ?? `${entry.stats.size}`),
    ],
  );
  const unmatched = (paths ?? []).filter((path) => shipped(matching(path)).length === 0);
  return { digest: digestOf(JSON.stringify(files)), files: paths ? files : [], unmatched };
}

/** Furnishes a room. Its sandbox has no scenarios in it, so no path or link can bring one in. */
export function stage({ bundle, fixtures, texts, rules }: Requests["stage"]): Answer<"stage"> {
  for (const file of shipped(bundle.flatMap(matching))) put(file, join(ROOM, BUNDLE, file.path));
  for (const [place, from] of Object.entries(fixtures)) {
    if (!existsSync(join(product(), from)))
      throw new Refusal(`The fixture ${from} does not exist.`);
    const to =
      place.startsWith("~/") || place === "~" ? join(APPS_HOME, place.slice(1)) : join(ROOM, place);
    if (statSync(join(product(), from)).isDirectory()) mkdirSync(to, { recursive: true });
    for (const file of shipped([from]))
      put(file, join(to, from === "." ? file.path : file.path.slice(from.length)));
  }
  for (const [name, text] of Object.entries(texts)) writeFileSync(join(ROOM, name), text);
  if (rules)
    appendFileSync(join(ROOM, "RULES.md"), `\n${readFileSync(join(product(), rules), "utf8")}`);
  return {};
}

function matching(path: string): string[] {
  return existsSync(join(product(), path)) ? [path] : globSync(path, { cwd: product() }).sort();
}

/** The plain files at and under these paths. A link counts as its target, if that is the repository's. */
function shipped(paths: readonly string[]): Entry[] {
  const files = new Map<string, Entry>();
  let bytes = 0;
  function visit(path: string, above: readonly string[]): void {
    const given = join(product(), path);
    const place = existsSync(given) ? realpathSync(given) : "";
    if (!isWithin(product(), place) || above.includes(place) || files.has(path)) return;
    const stats = statSync(place);
    if (stats.isFile()) files.set(path, { path, place, stats });
    bytes += stats.size;
    if (files.size > MOST_FILES || bytes > MOST_BYTES)
      throw new Refusal("A bundle or a fixture may hold 20,000 files and 500 MB. Name less.");
    for (const name of stats.isDirectory() ? readdirSync(place).sort() : [])
      if (name !== ".git" && name !== "__pycache__") visit(join(path, name), [...above, place]);
  }
  for (const path of paths) visit(path, []);
  return [...files.values()];
}

function put({ place, stats }: Entry, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(place, to);
  chmodSync(to, stats.mode | 0o600);
}
