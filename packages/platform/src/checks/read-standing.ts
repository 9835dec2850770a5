import type { Change, Failure, ScoreReport } from "@proctor/core";
import type { Prisma, RunRow, Transaction } from "@proctor/db";
import { serviceUrl } from "../app/service-url.ts";
import type { RunFinding } from "../findings/finding.ts";
import { readRunFindings } from "../findings/read-run-findings.ts";
import { readReport } from "../reports/stored-report.ts";
import { readChange } from "../runs/read-change.ts";
import { openPullRequestRuns } from "./open-pull-request-runs.ts";
import { isNews } from "./questions.ts";
import { untestedProjects } from "./untested-projects.ts";

/** All that decides what GitHub is told of a score. */
export interface Standing {
  run: RunRow;
  /** The run's page. */
  url: string;
  change: Change | null;
  /** Once it has succeeded. */
  result: { report: ScoreReport; findings: RunFinding[] } | null;
  /** How many projects a change leaves with no tests. */
  untested: number;
  /** Whether any run of the repository has had a score. */
  everScored: boolean;
  /** Whether the latest change to its base that was checked out could be blocked. Read only at a plan's limit. */
  usuallyBlocks: boolean;
  /** A later run of the commit has a check of the same name. */
  isSuperseded: boolean;
  /** Another open pull request of this commit, which it blocks. GitHub shows them one check. */
  blockedIn: number | null;
  /** Set while this is the newest run of a pull request, and so speaks for it. */
  pullRequest: { number: number; commentId: bigint | null } | null;
}

export async function readStanding(tx: Transaction, runId: string): Promise<Standing> {
  const run = await tx.run.findUniqueOrThrow({ where: { id: runId } });
  const { repositoryId, commitSha, pullNumber } = run;
  const exists = async (where: Prisma.RunWhereInput): Promise<boolean> =>
    (await tx.run.findFirst({
      where: {
        repositoryId,
        kind: "score",
        NOT: { origin: { in: ["trial", "upload"] } },
        ...where,
      },
      select: { id: true },
    })) !== null;
  const later = { number: { gt: run.number } };
  const origin = run.origin === "branch" ? run.origin : { not: "branch" as const };
  const speaks = pullNumber !== null && !(await exists({ ...later, pullNumber }));
  const report = run.status === "succeeded" ? await readReport(tx, run) : null;
  return {
    run,
    url: `${serviceUrl()}/runs/${run.id}`,
    change: await readChange(tx, run),
    result: report && { report, findings: await readRunFindings(tx, run) },
    untested: report ? await untestedProjects(tx, run, report) : 0,
    everScored: await exists({ status: "succeeded" }),
    usuallyBlocks: await usuallyBlocks(tx, run),
    isSuperseded: await exists({ ...later, commitSha, origin, status: { not: "cancelled" } }),
    blockedIn: await blockedElsewhere(tx, run),
    pullRequest: speaks
      ? await tx.pullRequest.findFirst({ where: { repositoryId, number: pullNumber } })
      : null,
  };
}

async function usuallyBlocks(tx: Transaction, run: RunRow): Promise<boolean> {
  if (run.origin === "branch" || (run.failure as Failure | null)?.kind !== "plan-limit")
    return false;
  const latest = await tx.run.findFirst({
    where: {
      repositoryId: run.repositoryId,
      kind: "score",
      baseBranch: run.baseBranch,
      changeHash: { not: null },
    },
    orderBy: { number: "desc" },
  });
  return (latest && (await readChange(tx, latest))?.blocks) ?? false;
}

async function blockedElsewhere(tx: Transaction, run: RunRow): Promise<number | null> {
  if (run.pullNumber === null) return null;
  for (const other of await openPullRequestRuns(tx, run.repositoryId, run.commitSha)) {
    if (other.pullNumber === run.pullNumber || !(await readChange(tx, other))?.blocks) continue;
    if ((await readRunFindings(tx, other)).some(isNews)) return other.pullNumber;
  }
  return null;
}
