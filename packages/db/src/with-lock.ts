import { Client } from "pg";
import { LONGEST_SILENCE_MS, databaseUrl } from "./connection.ts";

/**
 * Runs `work` if nobody on any machine is running work of that name, and returns whether it did.
 * The lock has a connection of its own, so it ends when its process dies or freezes, and `work` keeps the whole pool.
 */
export async function ifUnlocked(name: string, work: () => Promise<void>): Promise<boolean> {
  const client = new Client({ connectionString: databaseUrl(), connectionTimeoutMillis: 10_000 });
  // An outage is reported by the queries of `work`.
  client.on("error", () => {});
  await client.connect();
  try {
    // In a transaction, so that it holds through a pooler too.
    await client.query(
      `BEGIN; SET LOCAL idle_in_transaction_session_timeout = ${LONGEST_SILENCE_MS}`,
    );
    const { rows } = await client.query<{ locked: boolean }>(
      "SELECT pg_try_advisory_xact_lock(hashtextextended($1, 0)) AS locked",
      [name],
    );
    if (!rows[0]?.locked) return false;
    const speak = (): void => void client.query("SELECT 1").catch(() => {});
    const speaking = setInterval(speak, LONGEST_SILENCE_MS / 6);
    try {
      await work();
    } finally {
      clearInterval(speaking);
      await client.query("COMMIT");
    }
    return true;
  } finally {
    await client.end();
  }
}
