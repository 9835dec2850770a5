/** The repository's files on one side of a change. Paths are from its root. Links are not listed. */
export interface Snapshot {
  paths: ReadonlySet<string>;
  /** Undefined for a file that is not there, or is past `MAX_FILE_BYTES`. */
  bytes(path: string): Promise<Buffer | undefined>;
  /** As `bytes`, with no BOM and with every line ending in `\n`. */
  text(path: string): Promise<string | undefined>;
  /** The files that hold any of these strings. */
  holding(strings: readonly string[]): Promise<string[]>;
}

/** Its path on each side. A new file lacks `before`, a deleted one `after`; a moved one has two. */
export interface ChangedFile {
  before?: string;
  after?: string;
  /** `after`, or else `before`. */
  path: string;
}

export interface Change {
  /** The top of the repository. */
  root: string;
  baseCommit: string;
  /** Undefined where the change ends in the working tree. */
  headCommit?: string;
  before: Snapshot;
  after: Snapshot;
  /** The base as it is now, where it has moved on since the change left it. */
  baseTip?: Snapshot | undefined;
  /** Sorted by path. A file that became a link counts as deleted. */
  files: ChangedFile[];
}

export const MAX_FILE_BYTES = 5 << 20;
export const MAX_CHANGED_FILES = 10_000;
