import type { Change, IdentifiedReport, ScoreReport } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";
import { changeDifferences, type Base } from "./change-differences.ts";
import { examinationOf } from "./examination.ts";
import { identifyReport } from "./identify-report.ts";
import { scoredRunOf } from "./neighbours.ts";
import { findingsGoneBy, readSpansFrom } from "./read-spans.ts";
import { readIdentifiedReport, storeRunRecord } from "./run-record.ts";
import { storeFindings } from "./store-findings.ts";

/** Records how a pull request or a merge group differs from its base. Needs the repository locked. */
export async function recordDifferences(
  tx: Transaction,
  run: RunRow,
  report: ScoreReport,
  change: Change,
): Promise<{ findingsHash: string; baseRunId: string | null }> {
  const baseRun = await scoredRunOf(tx, run, change.ancestors);
  const atBase = baseRun && (await readIdentifiedReport(tx, baseRun));
  const previous = await previousRun(tx, run);
  const neighbours = [atBase, previous && (await readIdentifiedReport(tx, previous))].filter(
    (each) => each !== null,
  );
  const identified = await identifyReport(tx, run, report, neighbours);
  const examination = examinationOf(run.id, identified);

  const differences = changeDifferences(
    { report, examination, change },
    {
      ...(baseRun && atBase ? await standingAt(tx, baseRun, atBase) : NO_RUN),
      isExact: baseRun !== null && baseRun.commitSha === change.ancestors[0],
      seenElsewhere: await seenElsewhere(tx, run, [...examination.missed.keys()]),
    },
  );
  const { aliases } = identified;
  await storeFindings(tx, run, [...examination.missed.values()], { aliases, rewrite: false });
  const findingsHash = await storeRunRecord(tx, run, identified, differences);
  return { findingsHash, baseRunId: baseRun?.id ?? null };
}

type Standing = Pick<Base, "examination" | "open" | "goneBefore">;

const NO_RUN: Standing = { examination: null, open: [], goneBefore: new Set() };

async function standingAt(tx: Transaction, run: RunRow, seen: IdentifiedReport): Promise<Standing> {
  const spans = await readSpansFrom(tx, run);
  return {
    examination: examinationOf(run.id, seen),
    open: spans.filter((span) => !span.opensLater && span.closedRunId !== run.id),
    goneBefore: await findingsGoneBy(tx, run),
  };
}

async function seenElsewhere(tx: Transaction, run: RunRow, ids: string[]): Promise<Set<string>> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM findings f
    WHERE repository_id = ${run.repositoryId}::uuid AND id = ANY (${ids}::text[]) AND NOT EXISTS (
      SELECT FROM runs WHERE id = f.first_run_id AND pull_number = ${run.pullNumber}::int
    )`;
  return new Set(rows.map(({ id }) => id));
}

/** What an earlier commit of the pull request brought keeps its id, and so its dismissal. */
async function previousRun(tx: Transaction, run: RunRow): Promise<RunRow | null> {
  const { repositoryId, pullNumber } = run;
  if (pullNumber === null) return null;
  return tx.run.findFirst({
    where: { repositoryId, kind: "score", pullNumber, status: "succeeded" },
    orderBy: { number: "desc" },
  });
}
