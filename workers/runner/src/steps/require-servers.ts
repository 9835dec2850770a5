import { serviceHealth } from "@proctor/platform";

/** A later outage is waited out, but one at the start is most likely a wrong setting. */
export async function requireServers(): Promise<void> {
  let health = await serviceHealth();
  // On a busy machine, the first connection can outlast its deadline.
  if (!health.database || !health.queue) health = await serviceHealth();
  if (!health.database) {
    throw new Error("The database at DATABASE_URL cannot be reached, or has not been migrated.");
  }
  if (!health.queue) {
    throw new Error("The server at REDIS_URL cannot be reached, or refuses that password.");
  }
}
