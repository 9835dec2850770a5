import { Prisma, type Transaction } from "@proctor/db";

const SLOW_PLANS = [
  "enable_nestloop",
  "enable_mergejoin",
  "enable_sort",
  "enable_incremental_sort",
];

/**
 * Runs a query that joins and groups all of a repository's findings by hashing, in time that grows
 * with their number alone. Until Postgres has sampled a first large run it believes the tables to be
 * empty, and would loop over one for each row of the other; afterwards it overrates the number of
 * groups, and would sort every row. Compiling such a query costs more than it saves.
 */
export async function scan<Row>(tx: Transaction, query: Prisma.Sql): Promise<Row[]> {
  await tx.$queryRaw`
    SELECT set_config(name, 'off', true), set_config('work_mem', '32MB', true)
    FROM unnest(${[...SLOW_PLANS, "jit"]}::text[]) name`;
  const rows = await tx.$queryRaw<Row[]>(query);
  await tx.$queryRaw`SELECT set_config(name, 'on', true) FROM unnest(${SLOW_PLANS}::text[]) name`;
  return rows;
}

export interface Owner {
  organizationId: string;
  repositoryId: string;
}

/**
 * A condition for a repository's rows of `table`. Given the organization as well, Postgres checks
 * row-level security once, where it would otherwise read the setting again for every row.
 */
export function ownedBy({ organizationId, repositoryId }: Owner, table: string): Prisma.Sql {
  const name = Prisma.raw(table);
  return Prisma.sql`${name}.organization_id = ${organizationId}::uuid
    AND ${name}.repository_id = ${repositoryId}::uuid`;
}
