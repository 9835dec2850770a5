import { posix } from "node:path";

const SIDE_FOLDER =
  /^(\..+|docs?|examples?|samples?|demos?|playgrounds?|bench(marks?)?|scripts?|templates?|_?vendor(ed)?|third[_-]?party|(__)?fixtures?(__)?|test[_-]?data|dist|build|venv)$/i;
const TEST_FOLDER = /^(tests?|testing|specs?|e2e|__tests__)$/i;

/** What tells one language's projects apart. */
export interface Ecosystem {
  /** The folder that this file makes a project of, if it does. */
  declares(path: string): string | undefined;
  /** Whether this file shows that its project has tests. */
  showsTests(path: string): boolean;
  /** Globs, from the folder, of its workspace members. One that starts with "!" excludes. */
  memberGlobs(folder: string): string[];
}

export interface FoundProject {
  directory: string;
  /** Folders that are installed along with it. */
  members: string[];
}

/**
 * The projects worth installing, outermost first. One with no tests is left out: a documentation
 * site that fails to install must not cost the library beside it its score. The projects
 * around `testedFolders` have tests, whatever their files are called.
 */
export function findProjects(
  paths: readonly string[],
  ecosystem: Ecosystem,
  testedFolders: readonly string[],
): FoundProject[] {
  const candidates = paths.filter(
    (path) => !folderNames(path).some((name) => SIDE_FOLDER.test(name)),
  );
  const declared = new Set(candidates.flatMap((path) => ecosystem.declares(path) ?? []));

  const projects = new Map<string, FoundProject & { globs: string[] }>();
  const owners = new Map<string, FoundProject>();
  for (const directory of [...declared].sort((a, b) => depth(a) - depth(b) || (a < b ? -1 : 1))) {
    if (directory.split("/").some((name) => TEST_FOLDER.test(name))) continue;
    const workspace = ancestors(directory)
      .flatMap((folder) => projects.get(folder) ?? [])
      .find((outer) => isMember(posix.relative(outer.directory, directory), outer.globs));
    const owner = workspace ?? { directory, members: [], globs: ecosystem.memberGlobs(directory) };
    if (workspace) workspace.members.push(directory);
    else projects.set(directory, owner);
    owners.set(directory, owner);
  }

  const tested = new Set(
    candidates
      .filter((path) => ecosystem.showsTests(path))
      .map((path) => ancestors(path).flatMap((folder) => owners.get(folder) ?? [])[0]),
  );
  const commanded = new Set(
    testedFolders.map(
      (inner) => [inner, ...ancestors(inner)].flatMap((it) => owners.get(it) ?? [])[0],
    ),
  );
  const found = [...projects.values()].filter(
    (project) => tested.has(project) || commanded.has(project),
  );
  // Tests that no manifest claims are the root's, if the repository has no better project.
  if (found.length === 0 && tested.has(undefined)) return [{ directory: ".", members: [] }];
  return found.map(({ directory, members }) => ({ directory, members }));
}

function isMember(folder: string, globs: string[]): boolean {
  const matches = (glob: string): boolean =>
    posix.matchesGlob(folder, posix.normalize(glob).replace(/\/$/, ""));
  const excluded = globs.some((glob) => glob.startsWith("!") && matches(glob.slice(1)));
  return !excluded && globs.some((glob) => !glob.startsWith("!") && matches(glob));
}

/** Nearest first, ending with ".". */
function ancestors(path: string): string[] {
  return path === "." ? [] : [posix.dirname(path), ...ancestors(posix.dirname(path))];
}

function folderNames(path: string): string[] {
  return path.split("/").slice(0, -1);
}

function depth(folder: string): number {
  return ancestors(folder).length;
}
