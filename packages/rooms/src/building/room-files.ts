import type { FileChange } from "@proctor/core";
import { structuredPatch } from "diff";
import { type Answer, cut } from "../driver/protocol.ts";

const MOST_CHANGES = 200;
const MOST_DIFF_MS = 200;

export type RoomFile = Answer<"snapshot">["files"][number];

/** The room's files and the apps', by path. */
export type RoomFiles = ReadonlyMap<string, RoomFile>;

export function changesBetween(before: RoomFiles, after: RoomFiles): FileChange[] {
  const paths = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path)?.digest !== after.get(path)?.digest,
  );
  const changes = paths.slice(0, MOST_CHANGES).map((path): FileChange => {
    const [old, now] = [before.get(path), after.get(path)];
    const change = old ? "changed" : "added";
    return { path, change: now ? change : "removed", diff: diffOf(old, now) };
  });
  const rest = paths.length - changes.length;
  return rest > 0
    ? [...changes, { path: "…", change: "changed", diff: `${rest} more files.` }]
    : changes;
}

function diffOf(old: RoomFile | undefined, now: RoomFile | undefined): string {
  const isText = [old, now].every((file) => !file || file.text !== undefined);
  const options = { context: 3, timeout: MOST_DIFF_MS };
  const patch =
    isText && structuredPatch("", "", old?.text ?? "", now?.text ?? "", "", "", options);
  if (!patch || patch.hunks.length === 0)
    return `It was ${old?.about ?? "not there"}, and is ${now?.about ?? "not there"}.`;
  const hunks = patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
  return cut(hunks.join("\n"), 10_000);
}
