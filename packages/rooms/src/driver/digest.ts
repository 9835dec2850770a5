import { createHash } from "node:crypto";
import { product } from "./places.ts";
import type { Answer, Requests } from "./protocol.ts";
import { matching, shipped, shipsAnything } from "./shipped.ts";
import { bytesOf, walk } from "./walk.ts";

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
  const unmatched = (paths ?? []).filter((path) => !shipsAnything(matching(path)));
  return { digest: digestOf(JSON.stringify(files)), files: paths ? files : [], unmatched };
}
