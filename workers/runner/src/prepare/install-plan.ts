/** A repository as planning sees it. Paths are from its root, which is ".". */
export interface RepositoryFiles {
  paths: readonly string[];
  /** Undefined where there is no such file. */
  read(path: string): string | undefined;
}

export interface InstallStep {
  argv: string[];
  /** Tried when `argv` fails. */
  fallback?: string[];
  /** The tests may well run without it, so its failure is not the run's. */
  optional?: boolean;
  /** What does instead where the plan's kept folder is in place. Null for nothing at all. */
  whenKept?: InstallStep | null;
}

export interface InstallPlan {
  directory: string;
  /** As users know it, such as "Poetry". */
  installer: string;
  /** Undefined for a command of the project's own. */
  ecosystem?: "python" | "node" | undefined;
  /** Commands that fetch the installer itself. */
  tools: string[][];
  steps: InstallStep[];
  /** Whether the steps run with the directory's .venv activated. */
  activatesVenv?: boolean;
  /** A folder that may come from an earlier run with the same manifests: the steps bring it up to date. */
  keeps?: ".venv" | "node_modules" | undefined;
  /** The versions that it asks for, as `3.11` and `22`. */
  python?: string | undefined;
  node?: string | undefined;
}

export interface Installer<Project> {
  name: string;
  suits(project: Project): boolean;
  plan(project: Project): Omit<InstallPlan, "directory" | "installer">;
}

export function planWith<Project extends { directory: string }>(
  installers: Installer<Project>[],
  otherwise: Omit<Installer<Project>, "suits">,
  project: Project,
): InstallPlan {
  const installer = installers.find((candidate) => candidate.suits(project)) ?? otherwise;
  return { directory: project.directory, installer: installer.name, ...installer.plan(project) };
}
