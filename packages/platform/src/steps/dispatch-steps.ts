import { withTenant, type StepRow, type Transaction } from "@proctor/db";
import { enqueueSteps, withdrawSteps } from "@proctor/queue";
import { wakeOrganization } from "../installations/wake-organization.ts";
import { serviceLog } from "../operations/log.ts";
import { admit, type UnfinishedStep } from "./line-up.ts";
import { lockLine, readLine } from "./read-line.ts";

/**
 * Admits what the organization's limit allows, and gives those steps to Redis. One that no worker
 * has claimed yet goes back to wait if a later run has overtaken it.
 */
export async function dispatchSteps(organizationId: string): Promise<void> {
  const { admitted, overtaken } = await withTenant(organizationId, async (tx) => {
    await lockLine(tx, organizationId);
    const { steps, runsAtOnce } = await readLine(tx, organizationId);
    const admitted = admit(steps, runsAtOnce);
    const overtaken = steps.filter((step) => step.status === "admitted" && !admitted.has(step));
    await move(tx, overtaken, "admitted", "waiting");
    await move(tx, [...admitted.keys()], "waiting", "admitted");
    return { admitted, overtaken };
  });
  const jobOf = ({ id, attempt }: UnfinishedStep) => ({ organizationId, stepId: id, attempt });
  await withdrawSteps(overtaken.map(jobOf));
  await enqueueSteps([...admitted].map(([step, priority]) => ({ ...jobOf(step), priority })));
}

/** For after a commit: what was written stands, and the sweeper makes up for a failure here. */
export async function dispatchSoon(organizationId: string): Promise<void> {
  try {
    await dispatchSteps(organizationId);
    await wakeOrganization(organizationId);
  } catch (error) {
    serviceLog().warn(
      { err: error },
      "Steps are left for the next sweep, since dispatching failed",
    );
  }
}

async function move(
  tx: Transaction,
  steps: UnfinishedStep[],
  from: StepRow["status"],
  to: StepRow["status"],
): Promise<void> {
  const ids = steps.filter(({ status }) => status === from).map(({ id }) => id);
  if (ids.length === 0) return;
  // A step that is locked is being ended.
  await tx.$executeRaw`
    UPDATE steps SET status = ${to}::step_status WHERE id IN (
      SELECT id FROM steps WHERE id = ANY(${ids}::uuid[]) AND status = ${from}::step_status
      FOR NO KEY UPDATE SKIP LOCKED)`;
}
