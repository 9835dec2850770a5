import { rankFaults, type Churn, type IdentifiedReport, type RankedFault } from "@proctor/core";
import { toBlob, writeBlobs, type RunRow, type Transaction } from "@proctor/db";
import { findingIdOf } from "../findings/examination.ts";

/** More than are shown, since some will be dismissed. */
const KEPT = 100;
const KEPT_IN_A_FILE = 10;

/** Stores a run's missed faults that are most worth fixing, by their findings' ids. Returns the blob's hash. */
export async function storeShortlist(
  tx: Transaction,
  run: RunRow,
  { report, aliases }: IdentifiedReport,
  churn: Churn,
): Promise<string> {
  const ranked = fewInAFile(rankFaults(report, churn), KEPT_IN_A_FILE).slice(0, KEPT);
  const blob = toBlob(ranked.map((fault) => ({ ...fault, id: findingIdOf(fault.id, aliases) })));
  await writeBlobs(tx, run, [blob]);
  return blob.hash;
}

/** Puts each file's first few ahead of all the rest, so that one file cannot fill the list. */
export function fewInAFile(ranked: readonly RankedFault[], most: number): RankedFault[] {
  const byFile = [...Map.groupBy(ranked, ({ path }) => path).values()];
  const first = new Set(byFile.flatMap((own) => own.slice(0, most)));
  return ranked.toSorted((a, b) => Number(first.has(b)) - Number(first.has(a)));
}
