import { isUtf8 } from "node:buffer";
import { lstatSync, mkdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { workingFolder } from "./places.ts";
import { type Answer, MOST_OUTPUT, Refusal, type Requests, cut } from "./protocol.ts";
import { searchTexts } from "./search-texts.ts";
import { type Entry, asText, bytesOf, walk } from "./walk.ts";

const MOST_BYTES = 5_000_000;
const MOST_LISTED = 500;
const MOST_SEARCHED = 20_000;

export function list({ path }: Requests["list"]): Answer<"list"> {
  const lines: string[] = [];
  for (const entry of entriesAt(path)) {
    if (lines.push(`${entry.path} (${entry.stats.size} bytes)`) < MOST_LISTED) continue;
    lines.push("There are more. List a folder.");
    break;
  }
  return { output: cut(lines.join("\n") || "It holds no files.") };
}

export function read({ path, from }: Requests["read"]): Answer<"read"> {
  const place = existing(path);
  const stats = statSync(place);
  if (stats.isDirectory()) throw new Refusal(`${path} is a folder.`);
  const text = asText(bytesOf({ place, stats }, MOST_BYTES));
  if (text === undefined) throw new Refusal(`${path} cannot be read as text, or is over 5 MB.`);
  const rest = text
    .split("\n")
    .slice(from - 1)
    .join("\n");
  const end = rest.lastIndexOf("\n", MOST_OUTPUT);
  if (rest.length <= MOST_OUTPUT || end <= 0) return { output: cut(rest) || "It is empty." };
  const page = rest.slice(0, end);
  return { output: `${page}\n[It goes on from line ${from + page.split("\n").length}.]` };
}

export function readExactly({ path }: Requests["readExactly"]): Answer<"readExactly"> {
  const place = resolve(workingFolder(), path);
  const stats = lstatSync(place, { throwIfNoEntry: false });
  if (!stats) return { text: null };
  const bytes = bytesOf({ place, stats }, 1_000_000);
  if (bytes && isUtf8(bytes)) return { text: bytes.toString() };
  throw new Refusal(`${path} is not a plain file of UTF-8 text, or is over 1 MB.`);
}

export function search({ path, text }: Requests["search"]): Answer<"search"> {
  function* texts() {
    let left = MOST_SEARCHED;
    for (const entry of entriesAt(path)) {
      if (left-- === 0) return;
      yield { path: entry.path, text: asText(bytesOf(entry, MOST_BYTES)) };
    }
  }
  return { output: searchTexts(texts(), text) };
}

export function write({ path, text }: Requests["write"]): Answer<"write"> {
  const place = resolve(workingFolder(), path);
  // Opening a pipe would wait for ever.
  if (statSync(place, { throwIfNoEntry: false })?.isFile() === false)
    throw new Refusal(`${path} is not a plain file.`);
  mkdirSync(dirname(place), { recursive: true });
  writeFileSync(place, text);
  return { output: `Wrote ${path}.` };
}

function* entriesAt(path: string): Generator<Entry> {
  for (const entry of walk(existing(path))) yield { ...entry, path: join(path, entry.path) };
}

function existing(path: string): string {
  try {
    return realpathSync(resolve(workingFolder(), path));
  } catch {
    throw new Refusal(`There is no ${path}.`);
  }
}
