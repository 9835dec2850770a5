import type { Language, ReportedProject, ScoreReport } from "./report.ts";
import { type Tally, formatScore, tally } from "./tally.ts";

export interface ProjectScore extends ReportedProject {
  /** Its folder, with its runner where two projects share a folder. */
  name: string;
  tally: Tally;
}

/** Finds the innermost project around a file, among those in its language. */
export function projectFinder<Project extends Pick<ReportedProject, "directory" | "languages">>(
  projects: readonly Project[],
): (path: string, language: Language) => Project | undefined {
  const byFolder = new Map<string, Project>();
  for (const project of projects.toReversed()) {
    for (const language of project.languages)
      byFolder.set(`${language} ${project.directory}`, project);
  }
  return (path, language) => {
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
      const project = byFolder.get(`${language} ${path.slice(0, end)}`);
      if (project) return project;
    }
    return byFolder.get(`${language} .`);
  };
}

/** Empty for a report that was written before projects were listed. */
export function projectScores({
  files,
  proctor: { projects = [] },
}: Pick<ScoreReport, "files" | "proctor">): ProjectScore[] {
  const projectOf = projectFinder(projects);
  const own = new Map(projects.map((project) => [project, [] as ScoreReport["files"][string][]]));
  for (const [path, file] of Object.entries(files)) {
    const project = projectOf(path, file.language);
    if (project) own.get(project)?.push(file);
  }
  const inFolder = new Map<string, number>();
  for (const { directory } of projects) inFolder.set(directory, (inFolder.get(directory) ?? 0) + 1);
  return [...own].map(([project, files]) => {
    const folder = project.directory === "." ? "(root)" : project.directory;
    return {
      ...project,
      name: inFolder.get(project.directory) === 1 ? folder : `${folder}, ${project.runner}`,
      tally: tally(files.flatMap(({ mutants }) => mutants)),
    };
  });
}

export function isBelowThreshold({
  tally: { score },
  threshold = 0,
}: Pick<ProjectScore, "tally" | "threshold">): boolean {
  return score !== null && score < threshold;
}

/** Having no tests yet is not being broken. */
export function isBroken({ failure }: Pick<ReportedProject, "failure">): boolean {
  return failure !== undefined && failure.kind !== "no-tests";
}

/** Such as "72.5%, below its threshold of 80%". It may quote the project. */
export function projectStanding(project: ProjectScore): string {
  const { state, failure, tally, threshold } = project;
  if (state === "unscored") return `Unscored. ${failure?.message ?? ""}`.trim();
  if (state === "unaffected") return "Not run, since the change does not affect it";
  if (tally.score === null) return "No fault was judged";
  const score = formatScore(tally.score);
  return isBelowThreshold(project) ? `${score}, below its threshold of ${threshold}%` : score;
}
