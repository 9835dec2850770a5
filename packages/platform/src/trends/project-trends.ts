import type { RunRow, Transaction } from "@proctor/db";
import { FULL_DISCLOSURE } from "../reports/disclosure.ts";
import { projectsIn } from "../reports/read-overview.ts";
import type { Manifest } from "../reports/stored-report.ts";
import type { TrendPoint, Trends } from "./trends.ts";

/** A run's `projects` column: each project's score, by its name. */
export type ProjectScores = [name: string, score: number | null][];

/** The head's projects, each with its score at every point. A repository of one project has none to tell apart. */
export async function projectTrends(
  tx: Transaction,
  manifest: Manifest | null,
  points: TrendPoint[],
): Promise<Trends["projects"]> {
  const projects = manifest ? projectsIn(manifest, FULL_DISCLOSURE) : [];
  if (projects.length < 2 && projects[0]?.threshold === undefined) return [];
  const rows: Pick<RunRow, "id" | "projects">[] = await tx.run.findMany({
    where: { id: { in: points.map(({ runId }) => runId) } },
    select: { id: true, projects: true },
  });
  const scoresAt = new Map(
    rows.map((row) => [row.id, new Map(row.projects as ProjectScores | null)]),
  );
  return projects.map((project) => ({
    ...project,
    scores: points.map(({ runId }) => scoresAt.get(runId)?.get(project.name) ?? null),
  }));
}
