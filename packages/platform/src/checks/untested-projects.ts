import { projectScores, unscoredFile, type ScoreReport } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";
import type { ProjectScores } from "../trends/project-trends.ts";

const UNTESTED = new Set<string>([unscoredFile.noTests, unscoredFile.noRunner]);

/** How many projects have a score on a change's base, and after it still have source but no tests. */
export async function untestedProjects(
  tx: Transaction,
  run: RunRow,
  report: ScoreReport,
): Promise<number> {
  const bare = report.proctor.skippedFiles.filter(({ reason }) => UNTESTED.has(reason));
  if (run.baseBranch === null || bare.length === 0) return 0;
  const base = await tx.run.findFirst({
    where: {
      repositoryId: run.repositoryId,
      origin: "branch",
      status: "succeeded",
      branch: run.baseBranch,
    },
    orderBy: { number: "desc" },
    select: { projects: true },
  });
  const folderOf = (name: string): string => name.replace(/, [^/]*$/, "");
  const tested = new Set(
    projectScores(report)
      .filter(({ failure }) => failure?.kind !== "no-tests")
      .map(({ name }) => folderOf(name)),
  );
  return ((base?.projects ?? []) as ProjectScores)
    .flatMap(([name, score]) => (score === null ? [] : folderOf(name)))
    .filter((folder) => !tested.has(folder))
    .filter(
      (folder) => folder === "(root)" || bare.some(({ path }) => path.startsWith(`${folder}/`)),
    ).length;
}
