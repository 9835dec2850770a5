import type { FileEdit } from "@proctor/core";
import type { Change } from "./change.ts";
import { snapshotOver } from "./snapshots.ts";

/** The change that edits to existing files would make, starting where another ends. */
export function changeOfEdits(earlier: Change, edits: readonly FileEdit[]): Change {
  const contents = new Map(edits.map(({ path, after }) => [path, Buffer.from(after)]));
  const written = new Set(contents.keys());
  const read = (path: string): Promise<Buffer | undefined> => Promise.resolve(contents.get(path));
  return {
    root: earlier.root,
    baseCommit: earlier.headCommit ?? earlier.baseCommit,
    before: earlier.after,
    after: snapshotOver(earlier.after, { written, gone: new Set() }, read),
    files: [...written].sort().map((path) => ({ before: path, after: path, path })),
  };
}
