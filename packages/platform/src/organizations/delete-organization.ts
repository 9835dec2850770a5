import { setTimeout as sleep } from "node:timers/promises";
import { ifUnlocked, type Transaction } from "@proctor/db";
import { InvalidInputError, found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withMembership } from "../access/with-access.ts";
import { recordEvent } from "../audit/record-event.ts";
import { serviceLog } from "../operations/log.ts";
import { cancelRuns } from "../runs/cancel-runs.ts";
import { finishDeletion, type Deletion } from "./finish-deletion.ts";

const TRIES = 8;
const WAIT_MS = 250;

/**
 * Deletes all that Proctor holds of an organization. "owed" means that it could not be finished
 * now, as when Stripe or GitHub is away, and that the workers keep trying.
 */
export async function deleteOrganization(
  viewer: Viewer,
  id: string,
  typedName: string,
): Promise<"deleted" | "owed"> {
  const { deletion, installationId } = await withMembership(viewer, "admin", id, (tx) =>
    beginDeletion(tx, viewer, id, typedName),
  );
  if (installationId === null) {
    await finishDeletion(deletion);
    return "deleted";
  }

  try {
    for (let tries = 0; tries < TRIES; tries += 1) {
      // A worker that serves the installation meanwhile could store the organization again.
      const lock = `installation ${installationId}`;
      if (await ifUnlocked(lock, () => finishDeletion(deletion))) return "deleted";
      await sleep(WAIT_MS);
    }
  } catch (error) {
    serviceLog().warn({ err: error, organizationId: id }, "A deletion is left to the workers");
  }
  return "owed";
}

async function beginDeletion(tx: Transaction, viewer: Viewer, id: string, typedName: string) {
  const { name, installationId } = found(await tx.organization.findUnique({ where: { id } }));
  if (typedName.trim().toLowerCase() !== name.toLowerCase()) {
    throw new InvalidInputError(`Type “${name}” to delete it.`);
  }
  const action = "organization.deletion_requested";
  await recordEvent(tx, viewer, { organizationId: id, action, subject: name });
  await cancelRuns(tx, { organizationId: id }, "The organization was deleted from Proctor.");

  const members = await tx.membership.findMany({ where: { organizationId: id } });
  const userIds = members.map(({ userId }) => userId);
  const deletion: Deletion = { kind: "deletion", organizationId: id, userIds };
  // Once the App is uninstalled nobody has the right to ask again, so the request is stored first.
  if (installationId !== null) {
    const key = { id: `${installationId} deletion` };
    const due = { hint: deletion, dueAt: new Date() };
    const create = { ...key, installationId, ...due };
    await tx.webhookDelivery.upsert({ where: key, create, update: due });
  }
  return { deletion, installationId };
}
