import { setTimeout as sleep } from "node:timers/promises";
import { StripeFailure } from "@proctor/billing";
import { ifUnlocked, withTenant, type OrganizationRow } from "@proctor/db";
import { InvalidInputError, found } from "../access/errors.ts";
import { serviceLog } from "../operations/log.ts";

/** Forms show it as they show any refusal. */
export class BillingUnavailableError extends InvalidInputError {
  constructor() {
    super("Stripe is not answering as it should. Try again in a moment.");
  }
}

const LONGEST_WAIT_MS = 20_000;
const LOOK_AGAIN_MS = 150;

/**
 * One piece of work at a time deals with Stripe for an organization, so an older answer never
 * overwrites a newer. It holds no pooled connection, which a slow Stripe would keep from the pages.
 */
export async function withBilling<T>(
  organizationId: string,
  work: (organization: OrganizationRow) => Promise<T>,
): Promise<T> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  let done: { result: T } | undefined;
  try {
    while (Date.now() < deadline) {
      await ifUnlocked(`billing ${organizationId}`, async () => {
        done = { result: await work(found(await readBilling(organizationId))) };
      });
      if (done) return done.result;
      await sleep(LOOK_AGAIN_MS);
    }
  } catch (error) {
    if (!(error instanceof StripeFailure)) throw error;
    serviceLog().error({ err: error }, "A request to Stripe failed");
  }
  throw new BillingUnavailableError();
}

export function readBilling(id: string): Promise<OrganizationRow | null> {
  return withTenant(id, (tx) => tx.organization.findUnique({ where: { id } }));
}
