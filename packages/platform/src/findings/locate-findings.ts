import type { Location, ReportFile } from "@proctor/core";
import { readBlobs, type RunRow, type Transaction } from "@proctor/db";
import { readManifest } from "../reports/stored-report.ts";
import { findingIdOf } from "./examination.ts";
import { readAliases } from "./run-record.ts";

/** Where a run has the faults of these files, by finding id. */
export async function locateFindings(
  tx: Transaction,
  run: RunRow,
  paths: ReadonlySet<string>,
): Promise<Map<string, Location>> {
  const { files } = await readManifest(tx, run);
  const hashes = files.flatMap(({ path, hash }) => (paths.has(path) ? hash : []));
  const aliases = await readAliases(tx, run, paths);
  const mutants = (await readBlobs<ReportFile>(tx, run, hashes)).flatMap((file) => file.mutants);
  return new Map(mutants.map(({ id, location }) => [findingIdOf(id, aliases), location]));
}
