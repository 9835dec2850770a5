import {
  appendFileSync,
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { product } from "./places.ts";
import { APPS_HOME, type Answer, BUNDLE, ROOM, Refusal, type Requests } from "./protocol.ts";
import { matching, shipped } from "./shipped.ts";
import type { Entry } from "./walk.ts";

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

function put({ place, stats }: Entry, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(place, to);
  chmodSync(to, stats.mode | 0o600);
}
