import type { RepositoryRow, Transaction } from "@proctor/db";
import type { Role, Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";

/** A person's change to a repository's rooms: under its lock, and with what is then owed dispatched. */
export async function changeRooms<T>(
  viewer: Viewer,
  needed: Role,
  id: string,
  change: (tx: Transaction, repository: RepositoryRow) => Promise<T>,
): Promise<T> {
  const done = await withAccess(
    viewer,
    needed,
    { kind: "repository", id },
    async (tx, { organizationId, repository }) => {
      await lockRepository(tx, id);
      return { organizationId, result: await change(tx, repository) };
    },
  );
  await dispatchSoon(done.organizationId);
  return done.result;
}
