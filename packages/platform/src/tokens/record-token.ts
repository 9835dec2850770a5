import type { ApiTokenRow, Transaction } from "@proctor/db";
import type { Viewer } from "../access/viewer.ts";
import { nameOf, recordEvent, recordInRepository } from "../audit/record-event.ts";

/** Tells the audit log whose token it is, what it may do and for how long. */
export async function recordToken(
  tx: Transaction,
  viewer: Viewer,
  action: "token.created" | "token.revoked",
  { organizationId, repositoryId, userId, name, scopes, expiresAt }: ApiTokenRow,
): Promise<void> {
  const life = expiresAt ? `until ${expiresAt.toISOString().slice(0, 10)}` : "with no end";
  const subject = `${name} of ${await nameOf(tx, { userId })}, to ${scopes.join(", ")}, ${life}`;
  if (repositoryId === null) return recordEvent(tx, viewer, { organizationId, action, subject });
  const repository = await tx.repository.findUniqueOrThrow({ where: { id: repositoryId } });
  return recordInRepository(tx, viewer, repository, action, subject);
}
