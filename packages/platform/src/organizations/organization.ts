import type { Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";

export interface Organization {
  id: string;
  name: string;
  /** Null for the local organization. `url` is where its repositories are chosen on GitHub. */
  installation: { state: "active" | "suspended" | "deleted"; url: string | null } | null;
}

export async function readOrganization(tx: Transaction, id: string): Promise<Organization> {
  const row = found(await tx.organization.findUnique({ where: { id } }));
  const { name, installationState: state, installationUrl: url } = row;
  return { id, name, installation: state && { state, url } };
}
