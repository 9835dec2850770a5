import {
  CONFIG_FILE,
  type Failure,
  type ProctorConfig,
  type ReportedProject,
  RunFailure,
  nearest,
  outOfScope,
  unscoredFile,
} from "@proctor/core";
import { isWithin } from "@proctor/runners";
import type { Listing } from "../discovery/find-sources.ts";
import type { Layout, Project, SkippedFile, Suite } from "./find-projects.ts";

type Outcome = Pick<ReportedProject, "state" | "failure">;

/** What became of each project. One that is told of nothing was not affected by the change. */
export class ProjectOutcomes {
  readonly #layout: Layout;
  readonly #config: ProctorConfig;
  readonly #keepGoing: boolean;
  readonly #outcomes = new Map<Project, Outcome>();
  readonly #absent: ReportedProject[] = [];

  constructor(layout: Layout, config: ProctorConfig, keepGoing = false) {
    this.#layout = layout;
    this.#config = config;
    this.#keepGoing = keepGoing;
  }

  /** Undefined when the work fails in a way that the other suites need not mind. */
  async attempt<T>(suite: Suite, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof RunFailure) || error.failure.kind === "bad-usage") throw error;
      if (!this.#keepGoing && !suite.isFallback && error.failure.kind !== "no-tests") throw error;
      for (const project of suite.projects) this.fail(project, error.failure);
      return undefined;
    }
  }

  /** The same for work that only one of a suite's projects needs. */
  async attemptFor<T>(
    suite: Suite,
    project: Project,
    work: () => Promise<T>,
  ): Promise<T | undefined> {
    const result = await this.attempt({ ...suite, projects: [project] }, work);
    const failure = this.#outcomes.get(project)?.failure;
    if (failure && suite.projects.every((each) => this.#outcomes.has(each)))
      throw new RunFailure(failure);
    return result;
  }

  /** The first failure is the cause of any later one. */
  fail(project: Project, failure: Failure): void {
    if (!this.#outcomes.has(project)) this.#outcomes.set(project, { state: "unscored", failure });
  }

  /** The source files of those of its projects that have failed so far. */
  unscoredIn({ projects }: Suite): Set<string> {
    const failed = projects.filter((project) => this.#outcomes.get(project)?.failure);
    return new Set(failed.flatMap(({ sources }) => sources));
  }

  /** For those of its projects that have no outcome yet. */
  scored({ projects }: Suite): void {
    for (const project of projects)
      if (!this.#outcomes.has(project)) this.#outcomes.set(project, { state: "scored" });
  }

  /** A misspelt folder would otherwise lose its threshold in silence. */
  checkFolders({ files }: Listing): void {
    const known = this.#layout.suites.flatMap(({ projects }) => projects.map((it) => it.directory));
    for (const directory of this.#config.projects.keys()) {
      if (files.some((path) => isWithin(path, directory))) continue;
      const meant = nearest(directory, known);
      const error = new RunFailure({
        kind: "bad-config",
        message: `${CONFIG_FILE} lists the project ${directory}, and there is no such folder.`,
        advice: meant ? `Did you mean ${meant}?` : "Give its path from the top, or remove it.",
      });
      if (!this.#keepGoing) throw error;
      const { failure } = error;
      this.#absent.push({ directory, runner: "none", languages: [], state: "unscored", failure });
    }
  }

  /** Having no tests comes last, since it says least. */
  failures(): Failure[] {
    const all = [...this.#outcomes.values()].flatMap(({ failure }) => failure ?? []);
    return all.sort((a, b) => Number(a.kind === "no-tests") - Number(b.kind === "no-tests"));
  }

  /** A threshold is for a project's whole score. */
  report(isWhole: boolean): { projects: ReportedProject[]; skippedFiles: SkippedFile[] } {
    const skippedFiles: SkippedFile[] = [];
    const projects = this.#layout.suites.flatMap(({ runner, projects }) =>
      projects.map((project): ReportedProject => {
        const { directory, languages, settings, sources } = project;
        const outcome = this.#outcomes.get(project) ?? { state: "unaffected" };
        const why = reasonFor(outcome);
        for (const path of sources) if (why) skippedFiles.push({ path, ...why });
        const threshold = isWhole
          ? (settings?.threshold ?? this.#config.score.threshold)
          : undefined;
        return { directory, runner: runner.name, languages, threshold, ...outcome };
      }),
    );
    const byFolder = (a: ReportedProject, b: ReportedProject): number =>
      a.directory < b.directory ? -1 : Number(a.directory > b.directory);
    return { projects: [...projects, ...this.#absent].sort(byFolder), skippedFiles };
  }
}

function reasonFor({ state, failure }: Outcome): Omit<SkippedFile, "path"> | undefined {
  if (state === "scored") return undefined;
  if (state === "unaffected") return { reason: outOfScope.change };
  const hasNoTests = failure?.kind === "no-tests";
  return { reason: hasNoTests ? unscoredFile.noTests : unscoredFile.broken, gap: true };
}
