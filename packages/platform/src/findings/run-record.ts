import type { Aliases, IdentifiedReport } from "@proctor/core";
import { readBlob, readBlobs, toBlob, writeBlobs } from "@proctor/db";
import type { RunRow, Transaction } from "@proctor/db";
import { readReport } from "../reports/stored-report.ts";
import type { GoneReason } from "./finding.ts";

/** A run's findings that are not simply still there, by id. */
export interface Differences {
  new: string[];
  back: string[];
  gone: { id: string; reason: GoneReason }[];
  /** Missed faults of a change, of which its base cannot say whether they are new. */
  uncompared: string[];
}

/** Stored with each run. A file's aliases are a blob of their own, kept once while they last. */
interface RunRecord {
  aliases: { path: string; hash: string }[];
  /** From its base. A branch's run has spans instead. */
  differences?: Differences;
}

/** Returns the record's hash. */
export async function storeRunRecord(
  tx: Transaction,
  run: RunRow,
  { report, aliases }: IdentifiedReport,
  differences?: Differences,
): Promise<string> {
  const parts = Object.entries(report.files).flatMap(([path, { mutants }]) => {
    const entries = mutants.flatMap(({ id }) => (aliases.has(id) ? [[id, aliases.get(id)]] : []));
    return entries.length > 0 ? [{ path, blob: toBlob(entries) }] : [];
  });
  const record = toBlob({
    aliases: parts.map(({ path, blob }) => ({ path, hash: blob.hash })),
    ...(differences && { differences }),
  } satisfies RunRecord);
  await writeBlobs(tx, run, [record, ...parts.map(({ blob }) => blob)]);
  return record.hash;
}

export async function readRunRecord(tx: Transaction, run: RunRow): Promise<RunRecord> {
  return run.findingsHash === null ? { aliases: [] } : readBlob(tx, run, run.findingsHash);
}

/** Those of every file, or of some. */
export async function readAliases(
  tx: Transaction,
  run: RunRow,
  paths?: ReadonlySet<string>,
): Promise<Aliases> {
  const { aliases } = await readRunRecord(tx, run);
  const hashes = aliases.filter(({ path }) => paths?.has(path) ?? true).map(({ hash }) => hash);
  return new Map((await readBlobs<[string, string][]>(tx, run, hashes)).flat());
}

export async function readIdentifiedReport(
  tx: Transaction,
  run: RunRow,
): Promise<IdentifiedReport> {
  return { report: await readReport(tx, run), aliases: await readAliases(tx, run) };
}
