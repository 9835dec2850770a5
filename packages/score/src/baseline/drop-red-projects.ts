import { posix } from "node:path";
import type { Failure } from "@proctor/core";
import { isWithin } from "@proctor/runners";
import type { Workbench } from "../lanes/workbench.ts";
import type { Project } from "../projects/find-projects.ts";
import { redBaseline } from "./baseline-failures.ts";
import type { RedGroup } from "./survey-group.ts";

export interface Dropped {
  failures: Map<Project, Failure>;
  /** Sites that the failing files reach, where a miss is in doubt. */
  reached: Set<number>;
}

/** Where one runner serves a workspace: the projects whose own tests are red. Undefined if none would be left. */
export function dropRedProjects(bench: Workbench, red: readonly RedGroup[]): Dropped | undefined {
  const innermostFirst = bench.projects.toSorted((a, b) => b.directory.length - a.directory.length);
  const groupsOf = new Map<Project, RedGroup[]>();
  for (const group of red) {
    const path = posix.join(bench.directory, group.result.loads[0]?.file ?? group.name);
    const project = innermostFirst.find(({ directory }) => isWithin(path, directory));
    if (!project || !bench.runner.keepsState) return undefined;
    groupsOf.set(project, [...(groupsOf.get(project) ?? []), group]);
  }
  if (groupsOf.size === bench.projects.length) return undefined;
  const failureOf = (groups: RedGroup[]): Failure =>
    redBaseline(
      bench,
      groups.flatMap(({ failures }) => failures),
      groups[0]?.output ?? "",
    ).failure;
  const records = red.flatMap(({ result }) => [...result.tests, ...result.loads]);
  return {
    failures: new Map([...groupsOf].map(([project, groups]) => [project, failureOf(groups)])),
    reached: new Set(records.flatMap(({ reached }) => reached)),
  };
}
