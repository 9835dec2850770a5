import { posix } from "node:path";
import semver from "semver";
import type { RepositoryFiles } from "../install-plan.ts";
import { parsePyproject } from "../python/pyproject.ts";
import { type Wish, chooseVersion, pinnedVersion } from "./version-files.ts";

/** The usual one is the toolchain's. */
export const PYTHON = {
  name: "Python",
  offered: ["3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14"],
  usual: "3.12",
};

const VERSION_FILES = { names: [".python-version"], tool: /^python$/ };
const PINNED = /^(?:c?python[-@]?)?(\d+(?:\.\d+)?)/;
const IN_SETUP = /python_requires\s*=\s*["']?([<>=!~][^"'\n#]*)/;

/** A minor version, by a version file or else the project's range. A name such as `system` pins nothing. */
export function pythonVersion(files: RepositoryFiles, directory: string): string {
  const pinned = pinnedVersion(files, directory, VERSION_FILES);
  const number = PINNED.exec(pinned?.text ?? "")?.[1];
  const wish = pinned && number ? { ...pinned, text: number } : declared(files, directory);
  if (!wish) return PYTHON.usual;
  const alternatives = wish.text.split(/\|\|?/).map((each) => each.split(","));
  return chooseVersion(PYTHON, wish, (minor) =>
    alternatives.some((clauses) => clauses.every((clause) => allows(clause.trim(), minor))),
  );
}

function declared(files: RepositoryFiles, directory: string): Wish | undefined {
  const read = (name: string): string => files.read(posix.join(directory, name)) ?? "";
  const { project, tool } = parsePyproject(read("pyproject.toml"));
  const [name, text] =
    Object.entries({
      "pyproject.toml": project?.["requires-python"] ?? tool?.poetry?.dependencies?.python,
      "setup.cfg": IN_SETUP.exec(read("setup.cfg"))?.[1],
      "setup.py": IN_SETUP.exec(read("setup.py"))?.[1],
    }).find(([, each]) => each) ?? [];
  return name && text ? { text: text.slice(0, 200), file: posix.join(directory, name) } : undefined;
}

/** Whether a PEP 440 or Poetry clause allows a minor version. The installer judges one that cannot be read. */
function allows(clause: string, minor: string): boolean {
  if (clause.startsWith("!=")) return clause.slice(2).trim() !== `${minor}.*`;
  const range = semver.validRange(
    clause
      .replace(/^~=\s*(\d+\.\d+)$/, "^$1")
      .replace(/^~=/, "~")
      .replace(/^===?/, "=")
      // 3.12.1 is past 3.12, where for npm only 3.13 would be.
      .replace(/^(>|<=)\s*(\d+\.\d+)$/, "$1$2.0"),
  );
  // The newest release is what gets installed, so `<=3.12` does not allow 3.12.
  const isPin = /^=*\s*\d/.test(clause);
  return (
    range === null ||
    (isPin ? semver.intersects(range, `${minor}.x`) : semver.satisfies(`${minor}.999`, range))
  );
}
