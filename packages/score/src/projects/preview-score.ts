import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import type { DetectedProject, ProctorConfig, ScoreReport } from "@proctor/core";
import { isPlaywrightConfig } from "@proctor/runners";
import type { Listing } from "../discovery/find-sources.ts";
import { buildReport } from "../report/build-report.ts";
import { affectedSuites } from "./affected-suites.ts";
import { findProjects } from "./find-projects.ts";
import { ProjectOutcomes } from "./project-outcomes.ts";

export interface Preview {
  projects: DetectedProject[];
  /** The whole result, where the changed paths affect no project. */
  report: ScoreReport | undefined;
}

/** What a score would do. It runs nothing, and reads only the listed files. */
export function previewScore(
  tree: Listing,
  config: ProctorConfig,
  changed: readonly string[] | undefined,
): Preview {
  const layout = findProjects(tree, [], config);
  const suites = layout.suites.filter(({ projects }) => projects.length > 0);
  const withPlaywright = new Set(
    tree.files.filter(isPlaywrightConfig).map((it) => posix.dirname(it)),
  );
  const listed = new Set(tree.files);
  const projects = suites.flatMap(({ runner, directory, projects }) => {
    const manifest = posix.join(directory, "package.json");
    const isHidden =
      !listed.has(manifest) && lstatSync(join(tree.root, manifest), { throwIfNoEntry: false });
    const command = isHidden ? runner.name : runner.describe(tree.root, directory);
    return projects.map((project) => ({
      directory: project.directory,
      runner: runner.name,
      command: directory === "." ? command : `cd ${directory} && ${command}`,
      sourceFiles: project.sources.length,
      hasUnusedPlaywright:
        withPlaywright.has(project.directory) &&
        runner.name !== "playwright" &&
        project.settings?.playwright === undefined,
    }));
  });
  if (!changed || suites.length === 0 || affectedSuites(tree, suites, changed).length > 0)
    return { projects, report: undefined };

  const outcomes = new ProjectOutcomes(layout, config).report(false);
  const isChanged = new Set(changed);
  const report = buildReport({
    suites: [],
    verdicts: new Map(),
    projects: outcomes.projects,
    skippedFiles: [...layout.skippedFiles, ...outcomes.skippedFiles],
    isInScope: (path) => isChanged.has(path),
    paths: config.score.paths,
    tree,
    unsampled: 0,
    reused: 0,
    seconds: 0,
  });
  return { projects, report };
}
