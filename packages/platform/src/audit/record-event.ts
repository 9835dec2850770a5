import type { RepositoryRow, Transaction } from "@proctor/db";
import type { Viewer } from "../access/viewer.ts";

export interface AuditEntry {
  organizationId: string;
  /** Such as `run.cancelled`: a noun, a dot and what was done. */
  action: `${string}.${string}`;
  /** What it was done to, and how, in words. Never a secret. */
  subject: string;
}

/** Call it in the transaction that does the thing. `by` is a person, or a service's name. */
export async function recordEvent(
  tx: Transaction,
  by: Viewer | string,
  entry: AuditEntry,
): Promise<void> {
  await tx.auditEvent.create({ data: { ...entry, actor: await nameOf(tx, by) } });
}

/** For what is done in a repository. Its name leads the subject, which is hidden if the App loses it. */
export async function recordInRepository(
  tx: Transaction,
  by: Viewer | string,
  { id, organizationId, name, githubId }: RepositoryRow,
  action: AuditEntry["action"],
  detail?: string,
): Promise<void> {
  const subject = detail ? `${name}: ${detail}` : name;
  const repositoryId = githubId === null ? null : id;
  const actor = await nameOf(tx, by);
  await tx.auditEvent.create({ data: { organizationId, repositoryId, actor, action, subject } });
}

export async function nameOf(tx: Transaction, by: Viewer | string): Promise<string> {
  if (typeof by === "string") return by;
  const { name } = await tx.user.findUniqueOrThrow({ where: { id: by.userId ?? "" } });
  return by.token ? `${name}, with the token ${by.token.name}` : name;
}
