import { posix } from "node:path";
import { findProjects } from "../find-projects.ts";
import type { RepositoryFiles } from "../install-plan.ts";
import { type Pyproject, parsePyproject } from "./pyproject.ts";

export interface PythonProject {
  directory: string;
  pyproject: Pyproject;
  /** Those of its uv workspace's members. */
  members: Pyproject[];
  /** From the project's folder, as are the names that `read` takes. */
  requirementsFiles: string[];
  hasSourceFolder: boolean;
  read: (name: string) => string | undefined;
}

const MANIFEST =
  /(^|\/)(pyproject\.toml|setup\.cfg|(uv|poetry)\.lock|requirements\/[^/]+\.txt|[^/]*requirements[^/]*\.txt)$/i;
const REQUIREMENTS = /^(requirements\/[^/]+|(tests?\/)?[^/]*requirements[^/]*)\.txt$/i;
const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_tests?|tests?|conftest)\.py$|(^|\/)tests?\/.*\.py$/;
const MAY_NAME_PYTEST =
  /(^|\/)(pyproject\.toml|setup\.(cfg|py)|tox\.ini|\.?pytest\.(ini|toml)|[^/]*requirements[^/]*\.txt)$/;

export function pythonProjects(
  files: RepositoryFiles,
  testedFolders: readonly string[],
): PythonProject[] {
  const pyprojectOf = (folder: string): Pyproject =>
    parsePyproject(files.read(posix.join(folder, "pyproject.toml")));
  const found = findProjects(
    files.paths,
    {
      declares(path) {
        // Packages often have a module named setup.py that builds nothing.
        if (
          posix.basename(path) === "setup.py" &&
          /setuptools|distutils/.test(files.read(path) ?? "")
        ) {
          return posix.dirname(path);
        }
        const match = MANIFEST.exec(path);
        return match ? path.slice(0, match.index) || "." : undefined;
      },
      showsTests: (path) =>
        TEST_FILE.test(path) ||
        (MAY_NAME_PYTEST.test(path) && /pytest/.test(files.read(path) ?? "")),
      memberGlobs(folder) {
        const { members = [], exclude = [] } = pyprojectOf(folder).tool?.uv?.workspace ?? {};
        return [...members, ...exclude.map((glob) => `!${glob}`)];
      },
    },
    testedFolders,
  );

  const textFiles = files.paths.filter((path) => /requirements.*\.txt$/i.test(path));
  return found.map(({ directory, members }) => ({
    directory,
    pyproject: pyprojectOf(directory),
    members: members.map(pyprojectOf),
    requirementsFiles: textFiles
      .map((path) => posix.relative(directory, path))
      .filter((path) => REQUIREMENTS.test(path)),
    hasSourceFolder: files.paths.some((path) => path.startsWith(posix.join(directory, "src/"))),
    read: (name) => files.read(posix.join(directory, name)),
  }));
}
