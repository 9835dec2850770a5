import { setTimeout as sleep } from "node:timers/promises";
import type { Hosted } from "./start-hosted.ts";

const HINTS = 300;

/** How many different hints the worker follows in a second, in one installation. Each asks GitHub twice. */
export async function timeHints({ sql }: Hosted): Promise<number> {
  const began = await insertAndWaitForFirst();
  while ((await left()) > 0) await sleep(50);
  return (1000 * HINTS) / (performance.now() - began);

  async function left(): Promise<number> {
    const due = "SELECT 1 FROM webhook_deliveries WHERE id LIKE 'timed %' AND due_at IS NOT NULL";
    return (await sql(due)).length;
  }

  /** The sweeper finds them within two seconds, which is no part of the pace. */
  async function insertAndWaitForFirst(): Promise<number> {
    await sql(`
      INSERT INTO webhook_deliveries (id, installation_id, hint, due_at)
      SELECT 'timed ' || n, installation_id,
        json_build_object('kind', 'pull-request', 'repositoryId', repository, 'number', n), now()
      FROM generate_series(1, ${HINTS}) n, (
        SELECT installation_id, r.github_id AS repository FROM repositories r
        JOIN organizations o ON o.id = r.organization_id WHERE r.github_id IS NOT NULL LIMIT 1) one`);
    while ((await left()) === HINTS) await sleep(20);
    return performance.now();
  }
}
