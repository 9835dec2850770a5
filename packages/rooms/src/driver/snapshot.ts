import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readlinkSync } from "node:fs";
import { APPS_HOME, type Answer, BUNDLE, COPIES, ROOM, Refusal } from "./protocol.ts";
import { type Entry, asText, bytesOf, walk } from "./walk.ts";

const MOST_FILES = 30_000;
const MOST_DIGESTED = 20_000_000;
const MOST_TEXT = 1_000_000;
const MOST_TEXT_IN_ALL = 16_000_000;

/** The room's files and the apps'. The user's come first, so that a large bundle cannot crowd them out. */
export function snapshot(): Answer<"snapshot"> {
  const entries: Entry[] = [];
  for (const [top, prefix] of [
    [ROOM, ""],
    [APPS_HOME, "~/"],
  ] as const) {
    let count = 0;
    for (const entry of walk(top)) {
      if (++count > MOST_FILES) throw new Refusal("The room holds more than 30,000 files.");
      entries.push({ ...entry, path: prefix + entry.path });
    }
  }
  const isShipped = ({ path }: Entry): number => Number(path.startsWith(`${BUNDLE}/`));
  let textLeft = MOST_TEXT_IN_ALL;
  const files = entries
    .sort((a, b) => isShipped(a) - isShipped(b))
    .map((entry) => {
      const { path, place, stats } = entry;
      const bytes = bytesOf(entry, MOST_DIGESTED);
      const about = stats.isSymbolicLink()
        ? `a link to ${readlinkSync(place)}`
        : `${stats.size} bytes`;
      const digest = createHash("sha256")
        .update(bytes ?? about)
        .digest("hex")
        .slice(0, 16);
      const text = stats.size <= Math.min(MOST_TEXT, textLeft) ? asText(bytes) : undefined;
      textLeft -= text?.length ?? 0;
      return { path, digest, about, ...(text !== undefined && { text }) };
    });
  return { files };
}

export function copy(): Answer<"copy"> {
  execFileSync("cp", ["-a", `${ROOM}/.`, COPIES.room]);
  execFileSync("cp", ["-a", `${APPS_HOME}/.`, COPIES.home]);
  return {};
}
