import { organizationsWithConductorsDue, withTenant, type Transaction } from "@proctor/db";
import { lockRepository } from "../repositories/lock-repository.ts";
import { UNFINISHED } from "../runs/end-runs.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";
import { nextScheduled } from "./schedule.ts";
import { readConductor, updateConductor } from "./settings.ts";
import { startAutomatically } from "./start-automatically.ts";
import { startRetests } from "./start-retests.ts";

const RETEST_AGAIN_MS = 10 * 60_000;

/** Starts the retests and the scheduled runs that are due. Any number of workers may sweep at once. */
export async function sweepConductors(): Promise<void> {
  const errors: unknown[] = [];
  for (const organizationId of await organizationsWithConductorsDue()) {
    const due = await withTenant(organizationId, (tx) =>
      tx.conductor.findMany({ where: { dueAt: { lte: new Date() } } }),
    );
    // One repository's trouble must not starve those after it.
    for (const { repositoryId } of due)
      await withTenant(organizationId, (tx) => conduct(tx, repositoryId)).catch((error: unknown) =>
        errors.push(error),
      );
    await dispatchSoon(organizationId);
  }
  if (errors.length > 0) throw new AggregateError(errors, "Some conductors could not be swept.");
}

async function conduct(tx: Transaction, repositoryId: string): Promise<void> {
  await lockRepository(tx, repositoryId);
  const repository = await tx.repository.findUnique({
    where: { id: repositoryId },
    include: { organization: true },
  });
  if (!repository) return;
  const { settings, scheduledAt } = await readConductor(tx, repositoryId);
  const isTime = scheduledAt !== null && scheduledAt <= new Date();
  // Times that were missed while no worker ran make one run between them.
  const next = isTime ? nextScheduled(settings.schedule) : scheduledAt;
  await updateConductor(tx, repository, { scheduledAt: next, dueAt: next });
  const isInstalled = (repository.organization.installationState ?? "active") === "active";
  if (repository.removedAt !== null || !isInstalled) return;

  if (await startRetests(tx, repository, settings)) {
    const soon = new Date(Date.now() + RETEST_AGAIN_MS);
    await updateConductor(tx, repository, { dueAt: next && next < soon ? next : soon });
  }
  const underWay = {
    repositoryId,
    status: { in: UNFINISHED },
    roomRun: { trigger: "schedule" as const },
  };
  if (isTime && (await tx.run.count({ where: underWay })) === 0)
    await startAutomatically(tx, repository, {
      trigger: "schedule",
      input: { picks: settings.scenarios },
    });
}
