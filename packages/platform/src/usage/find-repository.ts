import type { RepositoryRow, Transaction } from "@proctor/db";
import { z } from "zod";
import { found } from "../access/errors.ts";
import type { OrganizationAccess } from "../access/with-access.ts";

/** `id` comes from a form. */
export async function findRepository(
  tx: Transaction,
  { readable }: OrganizationAccess,
  id: string,
): Promise<RepositoryRow> {
  const where = { ...readable, id: found(z.guid().safeParse(id).data) };
  return found(await tx.repository.findFirst({ where }));
}
