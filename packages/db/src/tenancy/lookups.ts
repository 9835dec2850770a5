import { withTenant } from "./with-tenant.ts";

// The only reads that cross tenants, for callers that have none yet. They return nothing but ids.

export async function organizationOfShare(token: string): Promise<string | null> {
  const [row] = await withTenant(
    null,
    (tx) => tx.$queryRaw<{ id: string }[]>`SELECT organization_of_share(${token}) AS id`,
  );
  return row?.id ?? null;
}

export async function organizationsWithUnfinishedSteps(): Promise<string[]> {
  const rows = await withTenant(
    null,
    (tx) => tx.$queryRaw<{ id: string }[]>`SELECT organizations_with_unfinished_steps() AS id`,
  );
  return rows.map((row) => row.id);
}
