import { createOrdinaryOwner, runSql, testServerUrl, useTestDatabase } from "@proctor/db/testing";
import { emptyQueue, takeJob, useTestQueue, waitingStepIds } from "@proctor/queue/testing";
import { closeConnections } from "../health/close-connections.ts";

export { emptyQueue, takeJob, waitingStepIds };

export interface TestServices {
  /** Runs SQL as a superuser, across every organization. */
  sql(text: string, values?: unknown[]): Promise<Record<string, unknown>[]>;
  /** What time does to a dead worker's steps. */
  expireLeases(): Promise<void>;
  stop(): Promise<void>;
}

/** Points this process's settings at a new database, with an ordinary owner, and an empty queue. */
export async function startTestServices(): Promise<TestServices> {
  const database = await useTestDatabase(await createOrdinaryOwner());
  await useTestQueue();
  const superuser = new URL(new URL(database.url).pathname, testServerUrl()).href;
  return {
    sql: (text, values) => runSql(superuser, text, values),
    async expireLeases() {
      await runSql(superuser, "UPDATE steps SET lease_ends_at = 'epoch' WHERE status = 'running'");
    },
    async stop() {
      await closeConnections();
      await database.drop();
    },
  };
}
