import { MAX_FILE_BYTES, type Snapshot } from "./change.ts";
import type { GitObjects } from "./git-objects.ts";
import { gitEntries } from "./run-git.ts";

const TREE_ENTRY = /^100\d+ blob (\w+) +(\d+)\t([^]*)$/;

export async function commitSnapshot(
  root: string,
  commit: string,
  objects: GitObjects,
): Promise<Snapshot> {
  const blobs = new Map<string, string | undefined>();
  for (const entry of await gitEntries(root, ["ls-tree", "-r", "-l", "-z", commit])) {
    const [, id, size, path] = TREE_ENTRY.exec(entry) ?? [];
    if (path) blobs.set(path, Number(size) > MAX_FILE_BYTES ? undefined : id);
  }
  return snapshot({
    paths: new Set(blobs.keys()),
    async bytes(path) {
      const id = blobs.get(path);
      return id === undefined ? undefined : objects.read(id);
    },
    async holding(strings) {
      if (strings.length === 0) return [];
      // `-a`, since a change could call its own files binary in .gitattributes.
      const grep = ["grep", "-l", "-a", "-z", "-F", "--no-color", "-f", "-", commit];
      const found = await gitEntries(root, grep, `${strings.join("\n")}\n`);
      return found.map((entry) => entry.slice(commit.length + 1));
    },
  });
}

/** The base, less what is gone, with what was written got from `read`. */
export function snapshotOver(
  base: Snapshot,
  { written, gone }: { written: ReadonlySet<string>; gone: ReadonlySet<string> },
  read: Snapshot["bytes"],
): Snapshot {
  const isKept = (path: string): boolean => !written.has(path) && !gone.has(path);
  const working: Snapshot = snapshot({
    paths: new Set([...[...base.paths].filter(isKept), ...written]),
    async bytes(path) {
      if (written.has(path)) return read(path);
      return gone.has(path) ? undefined : base.bytes(path);
    },
    async holding(strings) {
      const found = (await base.holding(strings)).filter(isKept);
      for (const path of written) {
        const bytes = await working.bytes(path);
        if (!bytes?.includes(0) && strings.some((each) => bytes?.includes(each))) found.push(path);
      }
      return found;
    },
  });
  return working;
}

function snapshot({ paths, bytes, holding }: Omit<Snapshot, "text">): Snapshot {
  const read = once(bytes);
  const decoder = new TextDecoder();
  const text = once(async (path) => {
    const content = await read(path);
    return content && decoder.decode(content).replace(/\r\n?/g, "\n");
  });
  return { paths, bytes: read, text, holding };
}

function once<Value>(compute: (path: string) => Promise<Value>): (path: string) => Promise<Value> {
  const known = new Map<string, Promise<Value>>();
  return (path) => {
    const value = known.get(path) ?? compute(path);
    known.set(path, value);
    return value;
  };
}
