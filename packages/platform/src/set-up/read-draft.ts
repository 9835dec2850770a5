import { readBlob, type RunRow, type Transaction } from "@proctor/db";

/** The proctor.yaml that a trial runs under. */
export async function readDraft(tx: Transaction, run: RunRow): Promise<string | undefined> {
  if (run.draftHash === null) return undefined;
  return (await readBlob<{ text: string }>(tx, run, run.draftHash)).text;
}
