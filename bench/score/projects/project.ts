export type Runner = "pytest" | "vitest" | "jest";

export type Origin =
  | { kind: "pypi" | "npm"; package: string; version: string }
  | { kind: "folder"; path: string }
  | { kind: "generated" };

export interface Project {
  name: string;
  origin: Origin;
  runner: Runner;
  /** The files in which every tool plants its faults. */
  files: string[];
  /** The folder of tests, which some tools must be told. */
  tests: string;
  /** Python packages that the tests need beside pytest. */
  requirements?: string[];
  /** Files written over the project's own, the same for every tool. */
  overrides?: Record<string, string>;
  /** Paths deleted from the project, the same for every tool. */
  removed?: string[];
  /** Small enough for the peers that start a whole pytest for each fault. */
  suitsSlowPeers?: boolean;
}

export const PYTEST = "pytest==9.2.0";
export const VITEST = { vitest: "4.1.12" };

export function packageJson(devDependencies: Record<string, string>, rest: object = {}): string {
  return JSON.stringify({ name: "measured", private: true, devDependencies, ...rest }, null, 2);
}
