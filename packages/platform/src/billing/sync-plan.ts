import { cancelAtPeriodEnd, cancelNow, isBillingOn, listSubscriptions } from "@proctor/billing";
import { withTenant, type OrganizationRow } from "@proctor/db";
import { recordEvent } from "../audit/record-event.ts";
import { dispatchSoon } from "../steps/dispatch-steps.ts";
import { bestFirst, changesBetween, givesPlan, standingOf, type Standing } from "./standing.ts";
import { BillingUnavailableError, readBilling, withBilling } from "./with-billing.ts";

/** Makes the plan agree with Stripe, unless it did within `maxAgeMs`. */
export async function syncPlan(organizationId: string, maxAgeMs = 0): Promise<void> {
  if (!isBillingOn()) return;
  const organization = await readBilling(organizationId);
  if (!organization?.stripeCustomerId) return;
  const age = Date.now() - (organization.planCheckedAt?.getTime() ?? 0);
  if (maxAgeMs > 0 && age < maxAgeMs) return;
  await withBilling(organizationId, followStripe);
}

/** For a caller that can do with the stored plan. Returns whether Stripe answered. */
export async function trySyncPlan(organizationId: string, maxAgeMs: number): Promise<boolean> {
  try {
    await syncPlan(organizationId, maxAgeMs);
    return true;
  } catch (error) {
    if (error instanceof BillingUnavailableError) return false;
    throw error;
  }
}

/** Needs `withBilling`. It can stop at any point and be run again. */
export async function followStripe(organization: OrganizationRow): Promise<Standing> {
  const { stripeCustomerId: customer, installationState } = organization;
  const [best, ...others] = bestFirst(customer ? await listSubscriptions(customer) : []);
  let kept = best ?? null;
  if (best && givesPlan(best)) {
    for (const { id, state } of others) await cancelNow(id, { credit: state === "paid" });
    // With the App gone, nobody can sign in to reach the portal.
    if (installationState === "deleted" && !best.endsAt) kept = await cancelAtPeriodEnd(best.id);
  }
  const standing = standingOf(kept);
  await storeStanding(organization, standing);
  return standing;
}

async function storeStanding(before: OrganizationRow, standing: Standing): Promise<void> {
  const { id } = before;
  await withTenant(id, async (tx) => {
    const data = { ...standing, planCheckedAt: new Date() };
    const { count } = await tx.organization.updateMany({ where: { id }, data });
    // The organization was deleted while Stripe was being asked.
    if (count === 0) return;
    for (const change of changesBetween(before, standing)) {
      await recordEvent(tx, "Stripe", { organizationId: id, ...change });
    }
  });
  if (standing.plan !== before.plan) await dispatchSoon(id);
}
