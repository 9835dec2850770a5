import { withTenant } from "@proctor/db";
import { readHeartbeats } from "@proctor/queue";
import type { SandboxStatus, ServiceHealth } from "./health.ts";
import type { Heartbeat } from "./publish-heartbeat.ts";

const WEAKEST_FIRST: SandboxStatus["status"][] = ["unsandboxed", "unavailable", "sandboxed"];

/** Never throws: an outage is the answer. */
export async function serviceHealth(): Promise<ServiceHealth> {
  const [database, beats] = await Promise.all([isDatabaseUp(), readHeartbeats().catch(() => null)]);
  const queue = beats !== null;
  const sandboxes = ((beats ?? []) as Heartbeat[]).map((beat) => beat.sandbox);
  sandboxes.sort((a, b) => WEAKEST_FIRST.indexOf(a.status) - WEAKEST_FIRST.indexOf(b.status));
  const worker = sandboxes.length > 0;
  return { ok: database && worker, database, queue, worker, sandbox: sandboxes[0] ?? null };
}

/** Becoming the tenant role shows that the database is migrated as well as up. */
export async function isDatabaseUp(): Promise<boolean> {
  try {
    return await withTenant(null, async () => true);
  } catch {
    return false;
  }
}
