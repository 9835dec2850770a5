import { unlessRefused, withStripe } from "./client.ts";

/** Returns its id. */
export function createCustomer(organization: { id: string; name: string }): Promise<string> {
  const { id, name } = organization;
  return withStripe(
    async (stripe) =>
      (await stripe.customers.create({ name, metadata: { proctor_organization: id } })).id,
  );
}

/** An operator can delete one, and those of test mode are unknown to a live key. */
export function customerExists(id: string): Promise<boolean> {
  return withStripe(async (stripe) => {
    const customer = await unlessRefused(stripe, stripe.customers.retrieve(id), "resource_missing");
    return customer !== null && !customer.deleted;
  });
}
