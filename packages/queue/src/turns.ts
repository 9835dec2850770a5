import { connection, keyPrefix } from "./connection.ts";

/**
 * Runs `chore` unless a process on any machine has begun it within `everyMs`, so that its cost does not
 * grow with the fleet. It is no lock: while Redis is away, everyone has the turn.
 */
export async function inTurn(
  name: string,
  everyMs: number,
  chore: () => Promise<void>,
): Promise<void> {
  const taken = await connection()
    .redis.set(`${keyPrefix()}:turn:${name}`, "", "PX", everyMs, "NX")
    .catch(() => "OK");
  if (taken) await chore();
}
