import type { Fault, Verdict } from "../fault.ts";
import type { Project, Runner } from "../projects/project.ts";

export interface Job {
  project: Project;
  /** Absent to leave the tool at its default. */
  workers: number | undefined;
}

/** What a finished run left behind. */
export interface Output {
  project: Project;
  cwd: string;
  stdout: string;
  read: (path: string) => string;
  /** A file as it was before the run. */
  source: (path: string) => string;
}

export interface Findings {
  faults: Fault[];
  /** Time inside the selected tests, summed over workers. */
  testSeconds?: number | undefined;
}

export interface Tool {
  name: string;
  runners: Runner[];
  /**
   * `full`: every run, and one at default settings. `once`: one run on each project.
   * `slow`: one run, on the project that suits slow peers.
   */
  effort: "full" | "once" | "slow";
  /** Pinned packages to install, the tool's own first. */
  packages: (project: Project) => string[];
  /** How many workers it starts when not told, where that is known. */
  defaultWorkers?: number;
  /** Identifies a tool that is not installed from a registry. */
  build?: () => string;
  /** Text to add to files of the project, which need not exist, before the clock starts. */
  configure?: (job: Job) => Record<string, string>;
  env?: Record<string, string>;
  /** Run in order, and all timed. */
  commands: (job: Job) => string[][];
  /** The exit codes of a finished run, where there are more than 0. */
  exitCodes?: number[];
  findings: (output: Output) => Findings;
}

export function workersFlag(flag: string, { workers }: Job): string[] {
  return workers === undefined ? [] : [`${flag}=${workers}`];
}

/** A status that is not understood must not be counted as something else. */
export function verdictOf(status: string, verdicts: Record<string, Verdict>): Verdict {
  const verdict = verdicts[status];
  if (!verdict) throw new Error(`The report has an unknown status: ${status}`);
  return verdict;
}

/** The top-level package or source folder that holds the files to score. */
export function packageFolder({ files: [file = ""] }: Project): string {
  const folders = file.split("/").slice(0, -1);
  return folders.slice(0, folders[0] === "src" ? 2 : 1).join("/") || ".";
}
