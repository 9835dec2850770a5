import { Prisma } from "../generated/client.ts";
import { withTenant } from "./with-tenant.ts";

// The only reads that cross tenants, for callers that have none yet. They return nothing but ids.

const OWNER_LOOKUPS = {
  repository: Prisma.raw("organization_of_repository"),
  run: Prisma.raw("organization_of_run"),
  share: Prisma.raw("organization_of_share_id"),
};

export function organizationOf(
  kind: keyof typeof OWNER_LOOKUPS,
  id: string,
): Promise<string | null> {
  return lookUpOne(Prisma.sql`${OWNER_LOOKUPS[kind]}(${id}::uuid)`);
}

export function organizationOfShare(token: string): Promise<string | null> {
  return lookUpOne(Prisma.sql`organization_of_share(${token})`);
}

export function organizationOfToken(hash: string): Promise<string | null> {
  return lookUpOne(Prisma.sql`organization_of_token(${hash})`);
}

export function organizationOfAccount(githubId: number): Promise<string | null> {
  return lookUpOne(Prisma.sql`organization_of_account(${githubId}::bigint)`);
}

export function organizationOfInstallation(installationId: number): Promise<string | null> {
  return lookUpOne(Prisma.sql`organization_of_installation(${installationId}::bigint)`);
}

export function organizationOfCustomer(stripeCustomerId: string): Promise<string | null> {
  return lookUpOne(Prisma.sql`organization_of_customer(${stripeCustomerId})`);
}

export function organizationsOfUser(userId: string): Promise<string[]> {
  return lookUp(Prisma.sql`organizations_of_user(${userId}::uuid)`);
}

export function organizationsWithUnfinishedSteps(): Promise<string[]> {
  return lookUp(Prisma.sql`organizations_with_unfinished_steps()`);
}

export function organizationsWithConductorsDue(): Promise<string[]> {
  return lookUp(Prisma.sql`organizations_with_conductors_due()`);
}

export function organizationsWithMessagesDue(): Promise<string[]> {
  return lookUp(Prisma.sql`organizations_with_messages_due()`);
}

/** Those due to be compared with GitHub, or that owe it news of a run, a pull request or an issue. */
export function organizationsWithGitHubWork(): Promise<string[]> {
  return lookUp(
    Prisma.sql`organizations_to_reconcile() UNION SELECT organizations_with_checks_due()
      UNION SELECT organizations_with_proposals_due()
      UNION SELECT organizations_with_issues_due()`,
  );
}

async function lookUp(call: Prisma.Sql): Promise<string[]> {
  const rows = await withTenant(
    null,
    (tx) => tx.$queryRaw<{ id: string }[]>`SELECT id FROM (SELECT ${call}) AS found (id)`,
  );
  return rows.map((row) => row.id);
}

async function lookUpOne(call: Prisma.Sql): Promise<string | null> {
  return (await lookUp(call))[0] ?? null;
}
