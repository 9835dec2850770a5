/** How a pull request or a merge group stands to its base. Read from git, before any of it runs. */
export interface Change {
  /** The commit at which it left the base branch, then that commit's nearest first parents. */
  ancestors: string[];
  /** Added, edited and renamed files. Deleted ones are not listed. */
  files: ChangedFile[];
  /** Whether the base branch's config makes a new missed fault fail the check. */
  blocks: boolean;
  /** The base branch's newest commit, whose config that is. Older runs did not store it. */
  baseCommit?: string;
}

export interface ChangedFile {
  path: string;
  /** Its path at the base, where git sees it as renamed. */
  renamedFrom?: string;
  /** The first and last line of each stretch that was added or edited. */
  lines: [number, number][];
}

/** Gives the first changed line from `first` to `last` of a file, if there is one. */
export function changedLineFinder({
  files,
}: Change): (path: string, first: number, last: number) => number | undefined {
  const linesOf = new Map(files.map(({ path, lines }) => [path, lines]));
  return (path, first, last) => {
    const stretch = linesOf.get(path)?.find(([from, to]) => from <= last && first <= to);
    return stretch && Math.max(first, stretch[0]);
  };
}
