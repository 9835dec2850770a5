import type { Transaction } from "./connection.ts";

/**
 * Call before a statement that checks or cascades a foreign key for thousands of rows. A connection
 * keeps the plan of each key's check, and one made while the table was tiny reads the whole table
 * for every row.
 */
export async function forgetPlans(tx: Transaction): Promise<void> {
  await tx.$executeRaw`DISCARD PLANS`;
}
