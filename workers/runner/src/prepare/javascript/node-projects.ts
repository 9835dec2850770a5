import { posix } from "node:path";
import { isSeq, parseDocument } from "yaml";
import { z } from "zod";
import { parseJson } from "../../execute/parse-json.ts";
import { findProjects } from "../find-projects.ts";
import type { RepositoryFiles } from "../install-plan.ts";

export interface NodeProject {
  directory: string;
  manager: string;
  /** The version or range that package.json asks for. */
  version: string | undefined;
  /** Reads a file of the project's own folder. */
  read: (name: string) => string | undefined;
}

const LOCK_FILES = { pnpm: "pnpm-lock.yaml", yarn: "yarn.lock", npm: "package-lock.json" };
const SHOWS_TESTS = /\.(test|spec)\.[cm]?[jt]sx?$|(^|\/)(vitest|jest)\.(config|workspace)\.\w+$/;
const NAMES_RUNNER = /\b(vitest|jest)\b/;

const globs = z.array(z.string()).catch([]);
const namedVersion = z.object({ name: z.string(), version: z.string().optional() });
/** A field that is not as expected is left for the installer to complain about. */
const manifestSchema = z
  .object({
    packageManager: z.string().optional().catch(undefined),
    devEngines: z.object({ packageManager: namedVersion }).optional().catch(undefined),
    workspaces: z.union([z.object({ packages: globs }).transform((it) => it.packages), globs]),
  })
  .catch({ workspaces: [] });

export function nodeProjects(
  files: RepositoryFiles,
  testedFolders: readonly string[],
): NodeProject[] {
  const readIn = (folder: string) => (name: string) => files.read(posix.join(folder, name));
  const isManifest = (path: string): boolean => posix.basename(path) === "package.json";
  const found = findProjects(
    files.paths,
    {
      declares: (path) =>
        isManifest(path) && isProject(readIn(posix.dirname(path)))
          ? posix.dirname(path)
          : undefined,
      showsTests: (path) =>
        SHOWS_TESTS.test(path) || (isManifest(path) && NAMES_RUNNER.test(files.read(path) ?? "")),
      memberGlobs: (folder) => memberGlobs(readIn(folder)),
    },
    testedFolders,
  );
  return found
    .filter(({ directory }) => readIn(directory)("package.json") !== undefined)
    .map(({ directory }) => ({
      directory,
      read: readIn(directory),
      ...managerOf(readIn(directory)),
    }));
}

/** A package.json that only sets "type" for its folder makes no project. */
function isProject(read: NodeProject["read"]): boolean {
  const hasContent = /"(name|workspaces|\w*[dD]ependencies)"/.test(read("package.json") ?? "");
  return hasContent || read("pnpm-workspace.yaml") !== undefined;
}

function manifestOf(read: NodeProject["read"]): z.infer<typeof manifestSchema> {
  return manifestSchema.parse(parseJson(read("package.json") ?? ""));
}

function memberGlobs(read: NodeProject["read"]): string[] {
  const pnpmWorkspace = parseDocument(read("pnpm-workspace.yaml") ?? "").get("packages");
  const pnpmGlobs = isSeq(pnpmWorkspace) ? globs.parse(pnpmWorkspace.toJSON()) : [];
  return [...manifestOf(read).workspaces, ...pnpmGlobs];
}

function managerOf(read: NodeProject["read"]): Pick<NodeProject, "manager" | "version"> {
  const { packageManager, devEngines } = manifestOf(read);
  const [name, version] = packageManager
    ? packageManager.trim().split(/[@+]/)
    : [devEngines?.packageManager.name, devEngines?.packageManager.version];
  if (name && Object.hasOwn(LOCK_FILES, name)) {
    // Only a version or a range: npm would also take a URL or a path here.
    return {
      manager: name,
      version: /^[\^~>=]*\d[\w.<>=^~| -]*$/.test(version ?? "") ? version : undefined,
    };
  }
  const locked = Object.entries(LOCK_FILES).find(([, file]) => read(file) !== undefined)?.[0];
  const unlocked = read("pnpm-workspace.yaml") === undefined ? "npm" : "pnpm";
  return { manager: locked ?? unlocked, version: undefined };
}
