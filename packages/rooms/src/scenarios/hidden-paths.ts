import { posix } from "node:path";
import { CONFIG_FILE, RunFailure, parseConfig, usualRoomsConfig } from "@proctor/core";

interface RepositoryFiles {
  paths: readonly string[];
  read(path: string): string | undefined;
}

/** What no sandbox may hold: the history, and the config and scenarios of each of a workspace's products. */
export function hiddenPaths(files: RepositoryFiles): string[] {
  const usual = `/${usualRoomsConfig().scenarios}/`;
  const undeclared = files.paths.flatMap((path) => {
    const at = `/${path}`.indexOf(usual);
    return at === -1 ? [] : path.slice(0, at + usual.length - 2);
  });
  const declared = files.paths
    .filter((path) => posix.basename(path) === CONFIG_FILE)
    .flatMap((path) =>
      [CONFIG_FILE, ".proctor", ...scenariosOf(files.read(path) ?? "")].map((each) =>
        posix.join(posix.dirname(path), each),
      ),
    );
  return [...new Set([".git", ".proctor", ...declared, ...undeclared])];
}

function scenariosOf(config: string): string[] {
  try {
    const { rooms } = parseConfig(config);
    return rooms ? [rooms.scenarios] : [];
  } catch (error) {
    // Another product's mistake is not this one's.
    if (error instanceof RunFailure) return [];
    throw error;
  }
}
