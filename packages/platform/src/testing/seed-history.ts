import type { Mutant, MutantStatus, ScoreReport } from "@proctor/core";
import { withTenant } from "@proctor/db";
import { addRepository } from "../repositories/add-repository.ts";
import { found } from "../access/errors.ts";
import type { Attempt } from "../steps/attempt.ts";
import { finishStep } from "../steps/finish-step.ts";
import { recordCommit } from "../steps/record-commit.ts";
import { mutant, reportOf } from "./reports.ts";
import { claimRun, seedFinishedRun, type Member } from "./seed.ts";

/** Each file's faults, by id. */
export type Verdicts = Record<string, Record<string, MutantStatus>>;

/** Each fault is a different edit, so that none is taken for another that moved. */
export function reportWith(
  files: Verdicts,
  details?: Partial<ScoreReport["proctor"]>,
): ScoreReport {
  const mutantsOf = (faults: Verdicts[string]): Mutant[] =>
    Object.entries(faults).map(([id, status]) =>
      mutant(id, status, {
        replacement: id,
        enclosing: "total",
        ...(id.startsWith("severe") && { mutatorName: "EqualityOperator" }),
      }),
    );
  const entries = Object.entries(files).map(([path, faults]) => [path, mutantsOf(faults)]);
  return reportOf(Object.fromEntries(entries), details);
}

/** One scored run for each commit of a branch. A commit's hash is its depth. Returns the last. */
export async function seedHistory(
  viewer: Member,
  commits: Verdicts[],
  { branch = "main", from = 1 } = {},
): Promise<Attempt> {
  let last: Attempt | undefined;
  for (const [index, files] of commits.entries()) {
    const depth = from + index;
    const commit = { branch, depth, sha: String(depth), subject: `Commit ${depth}` };
    last = await seedFinishedRun(viewer, { report: reportWith(files) }, commit);
  }
  return found(last);
}

/** A scored run of a pull request that changes every line of its report's files. */
export async function seedPullRequestRun(
  viewer: Member,
  report: ScoreReport,
  { baseSha, source = "/srv/shop" }: { baseSha: string; source?: string },
): Promise<Attempt> {
  const { organizationId } = viewer;
  const { run } = await addRepository(viewer, { organizationId, source });
  const data = { origin: "pull_request", pullNumber: 7, baseBranch: "main" } as const;
  await withTenant(organizationId, (tx) => tx.run.update({ where: { id: run.id }, data }));
  const { attempt } = found(await claimRun(viewer, run.id));
  const files = Object.entries(report.files).map(([path, file]) => ({
    path,
    lines: [[1, file.source.split("\n").length] satisfies [number, number]],
  }));
  await recordCommit(attempt, {
    sha: "f".repeat(40),
    branch: "proposal",
    subject: "Propose a change",
    committedAt: new Date(),
    depth: 1,
    change: { ancestors: [baseSha], files, blocks: false },
  });
  await finishStep(attempt, { report });
  return attempt;
}
