import type { Change, ScoreReport } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";
import { changeDifferences } from "./change-differences.ts";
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
  const neighbours = [atBase, previous && (await readIdentifiedReport(tx, previous))];
  const identified = await identifyReport(
    tx,
    run,
    report,
    neighbours.filter((each) => each !== null),
  );

  const examination = examinationOf(run.id, identified);
  const base = baseRun &&
    atBase && {
      examination: examinationOf(baseRun.id, atBase),
      open: (await readSpansFrom(tx, baseRun)).filter(
        (span) => !span.opensLater && span.closedRunId !== baseRun.id,
      ),
      goneBefore: await findingsGoneBy(tx, baseRun),
      isExact: baseRun.commitSha === change.ancestors[0],
    };
  const differences = changeDifferences({ report, examination, change }, base);

  const { aliases } = identified;
  await storeFindings(tx, run, [...examination.missed.values()], { aliases, rewrite: false });
  const findingsHash = await storeRunRecord(tx, run, identified, differences);
  return { findingsHash, baseRunId: baseRun?.id ?? null };
}

/** What an earlier commit of the pull request brought keeps its id, and so its dismissal. */
async function previousRun(tx: Transaction, run: RunRow): Promise<RunRow | null> {
  const { repositoryId, pullNumber } = run;
  if (pullNumber === null) return null;
  return tx.run.findFirst({
    where: { repositoryId, pullNumber, status: "succeeded" },
    orderBy: { number: "desc" },
  });
}
