import { isDeepStrictEqual } from "node:util";
import { count, formatScore, type Tally } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";
import { baseOf, lastScoredRun } from "../history/branches.ts";
import { readManifest } from "../reports/stored-report.ts";
import { isInSeries, runName } from "../runs/run.ts";
import { loadRun } from "../runs/with-run.ts";
import { oweMessage } from "./message.ts";

const MOST_FILES = 5;

/**
 * Call it in the transaction that ends a run. Only rooms, and the newest score of the default
 * branch, are news. `branch` is an upload's own, since its run names a series.
 */
export async function oweSlackNews(tx: Transaction, runId: string, branch?: string): Promise<void> {
  const hooked = { repository: { runs: { some: { id: runId } } } };
  if ((await tx.slackWebhook.count({ where: hooked })) === 0) return;
  const { repository, ...run } = await loadRun(tx, runId);
  const isRooms = run.kind === "room";
  if (!isRooms) {
    const own = branch ?? run.branch;
    if (!isInSeries(run) || own !== (repository.defaultBranch ?? own)) return;
    if ((await lastScoredRun(tx, run))?.id !== run.id) return;
  }

  const back = await pathsOfReturned(tx, run);
  const news = [
    isRooms ? null : await describeDrop(tx, run),
    back.length > 0
      ? `${count(back.length, isRooms ? "room finding" : "finding")} came back`
      : null,
  ].filter((each) => each !== null);
  if (news.length === 0) return;
  const place = isRooms ? runName(run) : `${run.branch}, ${runName(run)}`;
  // A finding's sentence quotes source, and all about a room's is for writers alone.
  const files = isRooms ? [] : [...Map.groupBy(back, (path) => path)].slice(0, MOST_FILES);
  await oweMessage(tx, repository, {
    lines: [
      `${repository.name} (${place}): ${news.join(", and ")}.`,
      ...files.map(([path, own]) => `${own.length} back in ${path}`),
    ],
    path: `/runs/${run.id}`,
  });
}

/** One for each open finding that the run brought back, and that nobody has dismissed. */
async function pathsOfReturned(tx: Transaction, run: RunRow): Promise<string[]> {
  const rows = await tx.$queryRaw<{ path: string }[]>`
    SELECT path FROM finding_spans s
    WHERE opened_run_id = ${run.id}::uuid AND closed_run_id IS NULL AND NOT dismissed
      AND (
        SELECT true FROM finding_spans e
        WHERE (e.organization_id, e.repository_id, e.finding_id, e.branch)
            = (s.organization_id, s.repository_id, s.finding_id, s.branch)
          AND e.closed_run_id IS NOT NULL
        LIMIT 1)
    ORDER BY severity, path`;
  return rows.map(({ path }) => path);
}

/** A sample's score moves by chance, and scores of different files cannot be compared. */
async function describeDrop(tx: Transaction, run: RunRow): Promise<string | null> {
  const base = await baseOf(tx, run);
  if (!base) return null;
  const [before, after] = [(base.tally as Tally).score, (run.tally as Tally).score];
  if (before === null || after === null || after >= before) return null;
  const [from, to] = [formatScore(before), formatScore(after)];
  const scope = await wholeScopeOf(tx, run);
  if (from === to || !scope || !isDeepStrictEqual(scope, await wholeScopeOf(tx, base))) return null;
  return `the score dropped from ${from} to ${to}`;
}

/** Where a run looked. Null if it left out faults that it found there. */
async function wholeScopeOf(tx: Transaction, run: RunRow): Promise<string[] | null> {
  const { head, files, scopeHash } = await readManifest(tx, run);
  const { unsampled, wholeRepository, paths = [] } = head.proctor;
  if (unsampled > 0 || files.some(({ outOfScope }) => outOfScope)) return null;
  if (scopeHash) return [scopeHash];
  return wholeRepository ? ["."] : paths;
}
