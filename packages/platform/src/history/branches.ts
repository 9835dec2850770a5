import { Prisma, type RepositoryRow, type RunRow, type Transaction } from "@proctor/db";
import { isInSeries } from "../runs/run.ts";

export interface BranchChoice {
  /** The one on show. Null while a local repository has no scored run. */
  branch: string | null;
  defaultBranch: string | null;
  /** Those that have a score: the default one, the most lately scored, then series of uploads. */
  branches: string[];
}

const MAX_BRANCHES = 100;

/**
 * A local repository's default branch is that of its latest scored run. Uploads are shown unasked
 * only while no worker has scored anything.
 */
export async function chooseBranch(
  tx: Transaction,
  repository: RepositoryRow,
  wanted?: string,
  { orUploads = true } = {},
): Promise<BranchChoice> {
  const rows = await tx.$queryRaw<{ branch: string; uploaded: boolean }[]>`
    SELECT branch, uploaded FROM (
      SELECT branch, origin = 'upload' AS uploaded,
        row_number() OVER (PARTITION BY origin ORDER BY max(number) DESC) AS place
      FROM runs
      WHERE repository_id = ${repository.id}::uuid AND origin IN ('branch', 'upload')
        AND status = 'succeeded'
      GROUP BY branch, origin
    ) series WHERE place <= ${MAX_BRANCHES}::int ORDER BY place`;
  const scored = rows.flatMap(({ branch, uploaded }) => (uploaded ? [] : branch));
  const uploads = rows.flatMap(({ branch, uploaded }) => (uploaded ? branch : []));
  const defaultBranch = repository.defaultBranch ?? scored[0] ?? null;
  const branches = defaultBranch === null ? [] : [...new Set([defaultBranch, ...scored])];
  const upload = uploads.find((name) => name.endsWith(`: ${defaultBranch}`)) ?? uploads[0];
  const usual = orUploads && scored.length === 0 && upload ? upload : defaultBranch;
  return { branch: wanted || usual, defaultBranch, branches: [...branches, ...uploads] };
}

/** The scored run that comes last in a branch's history, or last before another run. */
export async function lastScoredRun(
  tx: Transaction,
  { repositoryId, branch }: Pick<RunRow, "repositoryId" | "branch">,
  before?: Pick<RunRow, "position" | "number">,
): Promise<RunRow | null> {
  if (branch === null) return null;
  const position = before?.position ?? 0;
  const earlier = before && {
    OR: [{ position: { lt: position } }, { position, number: { lt: before.number } }],
  };
  const origin = { in: ["branch" as const, "upload" as const] };
  return tx.run.findFirst({
    where: { repositoryId, branch, origin, status: "succeeded", ...earlier },
    orderBy: [{ position: "desc" }, { number: "desc" }],
  });
}

export async function defaultHead(
  tx: Transaction,
  repository: RepositoryRow,
): Promise<RunRow | null> {
  const { defaultBranch: branch } = await chooseBranch(tx, repository);
  return lastScoredRun(tx, { repositoryId: repository.id, branch });
}

/** A query for the ids of the runs in a branch's history, up to and with this one. */
export function runsUpTo({ repositoryId, branch, position, number }: RunRow): Prisma.Sql {
  return Prisma.sql`
    SELECT id FROM runs
    WHERE repository_id = ${repositoryId}::uuid AND branch = ${branch}
      AND (position, number) <= (${position}::int, ${number}::int)`;
}

/** What a run's findings are told against: its base, or the run before it on its branch. */
export async function baseOf(tx: Transaction, run: RunRow): Promise<RunRow | null> {
  if (isInSeries(run)) return lastScoredRun(tx, run, run);
  return run.baseRunId === null ? null : tx.run.findUnique({ where: { id: run.baseRunId } });
}
