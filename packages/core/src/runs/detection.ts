/** What a run found in a commit, and how it meant to install and test it. */
export interface Detection {
  /** The commit's proctor.yaml, if it has one. */
  config: string | null;
  installs: { directory: string; installer: string; commands: string[] }[];
  projects: DetectedProject[];
}

export interface DetectedProject {
  directory: string;
  runner: string;
  /** As a user would type it, from the repository's root. */
  command: string;
  sourceFiles: number;
  /** It has Playwright tests that do not judge its faults. */
  hasUnusedPlaywright?: boolean;
}
