import type { Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import type { Role, Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import type { RunWithRepository } from "../runs/with-run.ts";

/** The way in to a check run. */
export function withCheck<T>(
  viewer: Viewer,
  needed: Role,
  id: string,
  work: (tx: Transaction, run: RunWithRepository, role: Role) => Promise<T>,
): Promise<T> {
  return withAccess(
    viewer,
    needed,
    { kind: "commit-run", id },
    async (tx, { repository, role }) => {
      const run = found(await tx.run.findFirst({ where: { id, kind: "check" } }));
      return work(tx, { ...run, repository }, role);
    },
  );
}
