import type { RankedFault } from "@proctor/core";
import { readBlob, type RunRow, type Transaction } from "@proctor/db";
import { fewInAFile } from "./store-shortlist.ts";

const SHOWN = 10;
const SHOWN_IN_A_FILE = 3;

/** The findings to fix first, of those that a run saw and nobody has dismissed. */
export async function readShortlist(tx: Transaction, run: RunRow): Promise<RankedFault[]> {
  if (run.shortlistHash === null) return [];
  const ranked = await readBlob<RankedFault[]>(tx, run, run.shortlistHash);
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM findings
    WHERE repository_id = ${run.repositoryId}::uuid AND dismissal IS NOT NULL
      AND id = ANY (${ranked.map(({ id }) => id)}::text[])`;
  const dismissed = new Set(rows.map(({ id }) => id));
  const open = ranked.filter(({ id }) => !dismissed.has(id));
  return fewInAFile(open, SHOWN_IN_A_FILE).slice(0, SHOWN);
}
