import type { Transaction } from "@proctor/db";
import { InvalidInputError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { withPlan } from "../billing/with-plan.ts";
import { lockLedger } from "../ledger/lock-ledger.ts";
import { readPlaces } from "../ledger/places.ts";
import { findRepository } from "./find-repository.ts";

/** Gives a private repository a free place, or that of `insteadOf`, which is never free in between. */
export function givePlace(
  viewer: Viewer,
  organizationId: string,
  input: { repositoryId: string; insteadOf?: string | undefined },
): Promise<void> {
  return withPlan(viewer, "admin", organizationId, async (tx, access) => {
    const repository = await findRepository(tx, access, input.repositoryId);
    const { id, isPublic } = repository;
    const giver = input.insteadOf ? await findRepository(tx, access, input.insteadOf) : null;
    if (isPublic) throw new InvalidInputError("A public repository needs no place.");
    await lockPlaces(tx, organizationId);
    const { holders, places } = await readPlaces(tx, organizationId);
    if (places === Infinity || holders.includes(id)) return;
    const staying = holders.filter((holder) => holder !== giver?.id);
    if (staying.length >= places) {
      throw new InvalidInputError("Every place is taken. Choose the repository that gives one up.");
    }

    // The earliest claims win, so one left from a larger plan or a hidden repository has to go.
    await tx.repository.updateMany({
      where: { organizationId, placeTakenAt: { not: null }, id: { notIn: staying } },
      data: { placeTakenAt: null },
    });
    await tx.repository.updateMany({ where: { id }, data: { placeTakenAt: new Date() } });
    if (giver && holders.includes(giver.id)) {
      await recordInRepository(tx, viewer, giver, "place.withdrawn");
    }
    await recordInRepository(tx, viewer, repository, "place.given");
  });
}

/** In the usual order, since a run that is being accepted holds its repository and wants the ledger. */
async function lockPlaces(tx: Transaction, organizationId: string): Promise<void> {
  await tx.$executeRaw`
    SELECT FROM organizations WHERE id = ${organizationId}::uuid FOR NO KEY UPDATE`;
  await tx.$executeRaw`
    SELECT FROM repositories WHERE organization_id = ${organizationId}::uuid
    ORDER BY id FOR NO KEY UPDATE`;
  await lockLedger(tx, organizationId);
}
