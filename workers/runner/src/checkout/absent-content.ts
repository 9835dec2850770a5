import type { Failure } from "@proctor/core";
import type { RepositoryFiles } from "../prepare/install-plan.ts";

const MOST_NAMED = 5;
const MAY_BE_THE_CAUSE = new Set<Failure["kind"]>([
  "install-failed",
  "setup-failed",
  "red-baseline",
  "no-tests",
  "no-source",
  "runner-missing",
  "code-never-loaded",
]);

/** A sentence for each kind of content that the commit points to and the checkout lacks. */
export function absentContent(files: RepositoryFiles): string[] {
  const modules = [
    ...(files.read(".gitmodules") ?? "").matchAll(/^[ \t]*path[ \t]*=[ \t]*(\S.*)/gim),
  ];
  const patterns = files.paths
    .filter((path) => /(^|\/)\.gitattributes$/.test(path))
    .flatMap((path) => (files.read(path) ?? "").split("\n"))
    .filter((line) => /^\s*[^#\s]/.test(line) && line.includes("filter=lfs"))
    .flatMap((line) => line.trim().split(/\s/, 1));
  const list = (names: string[]): string =>
    names
      .slice(0, MOST_NAMED)
      .map((name) => name.trim().slice(0, 200))
      .join(", ")
      .replaceAll("\0", "")
      .toWellFormed();
  return [
    modules.length > 0 &&
      `Submodules are not fetched, so these folders are empty: ${list(modules.map(([, path = ""]) => path))}`,
    patterns.length > 0 &&
      `Git LFS files are not fetched, so these hold only pointers: ${list(patterns)}`,
  ].filter((sentence) => sentence !== false);
}

export function withAbsentContent(failure: Failure, absent: readonly string[]): Failure {
  if (absent.length === 0 || !MAY_BE_THE_CAUSE.has(failure.kind)) return failure;
  const advice = "If the tests need those, commit the files themselves, or leave those tests out.";
  return {
    ...failure,
    details: [...absent, ...failure.details],
    advice: `${advice}\n${failure.advice}`,
  };
}
