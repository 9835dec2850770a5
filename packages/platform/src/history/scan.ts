import type { Prisma, Transaction } from "@proctor/db";

/**
 * Runs a query that joins all of a repository's findings, in time that grows with their number
 * alone. Until Postgres has sampled a first large run it believes the tables to be empty, and would
 * loop over one for each row of the other. Compiling such a query costs more than it saves.
 */
export async function scan<Row>(tx: Transaction, query: Prisma.Sql): Promise<Row[]> {
  await tx.$queryRaw`
    SELECT set_config('enable_nestloop', 'off', true), set_config('jit', 'off', true),
           set_config('work_mem', '32MB', true)`;
  const rows = await tx.$queryRaw<Row[]>(query);
  await tx.$executeRaw`RESET enable_nestloop`;
  return rows;
}
