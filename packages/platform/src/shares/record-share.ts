import type { RepositoryRow, ShareRow, Transaction } from "@proctor/db";
import type { Viewer } from "../access/viewer.ts";
import { recordInRepository } from "../audit/record-event.ts";

/** Tells the audit log what a link opens, and for how long. Never its token. */
export async function recordShare(
  tx: Transaction,
  viewer: Viewer,
  repository: RepositoryRow,
  action: "share.created" | "share.revoked",
  { runId, includeSource, expiresAt }: ShareRow,
): Promise<void> {
  const { number } = await tx.run.findUniqueOrThrow({ where: { id: runId } });
  const life = expiresAt ? `until ${expiresAt.toISOString().slice(0, 10)}` : "with no end";
  const detail = `run ${number}, ${includeSource ? "with" : "without"} source, ${life}`;
  await recordInRepository(tx, viewer, repository, action, detail);
}
