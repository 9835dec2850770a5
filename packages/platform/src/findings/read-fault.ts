import type { Language, Mutant, ReportFile } from "@proctor/core";
import { readBlobs, type RunRow, type Transaction } from "@proctor/db";
import { readManifest, type Manifest } from "../reports/stored-report.ts";
import { findingIdOf } from "./examination.ts";
import { readAliases } from "./run-record.ts";

export interface FaultInRun {
  path: string;
  language: Language;
  mutant: Mutant;
  source: string;
}

/** A finding as one run's report has it. Null where its code is not there. */
export async function readFault(
  tx: Transaction,
  run: RunRow,
  findingId: string,
): Promise<FaultInRun | null> {
  async function lookIn(files: Manifest["files"]): Promise<FaultInRun | null> {
    const aliases = await readAliases(tx, run, new Set(files.map(({ path }) => path)));
    const hashes = files.map(({ hash }) => hash);
    const contents = await readBlobs<ReportFile>(tx, run, hashes);
    for (const [index, { mutants, source }] of contents.entries()) {
      const mutant = mutants.find(({ id }) => findingIdOf(id, aliases) === findingId);
      const file = files[index];
      if (mutant && file) return { path: file.path, language: file.language, mutant, source };
    }
    return null;
  }

  const { files } = await readManifest(tx, run);
  const row = await tx.finding.findFirst({
    where: { repositoryId: run.repositoryId, id: findingId },
  });
  // It is in another file only where the run is from before a move, or of a branch that made one.
  return (await lookIn(files.filter(({ path }) => path === row?.path))) ?? lookIn(files);
}
