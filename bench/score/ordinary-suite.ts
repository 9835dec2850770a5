import type { Runner } from "./projects/project.ts";

/** The whole suite in a new process. Coverage is off, because a threshold is not a test. */
export const ORDINARY_SUITE: Record<Runner, string[]> = {
  pytest: ["python", "-m", "pytest", "--quiet", "--exitfirst"],
  vitest: ["vitest", "run", "--bail=1", "--coverage.enabled=false"],
  jest: ["jest", "--bail", "--coverage=false"],
};
