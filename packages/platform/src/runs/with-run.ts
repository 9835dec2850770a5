import type { RepositoryRow, RunRow, Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import type { Role, Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";

export type RunWithRepository = RunRow & { repository: RepositoryRow };

export async function loadRun(tx: Transaction, id: string): Promise<RunWithRepository> {
  return found(await tx.run.findUnique({ where: { id }, include: { repository: true } }));
}

/** Reads something of a run that the viewer may see. */
export function withRun<T>(
  viewer: Viewer,
  id: string,
  read: (tx: Transaction, run: RunWithRepository, role: Role) => Promise<T>,
): Promise<T> {
  return withAccess(viewer, "reader", { kind: "run", id }, async (tx, { repository, role }) => {
    const run = found(await tx.run.findUnique({ where: { id } }));
    return read(tx, { ...run, repository }, role);
  });
}
