import { withTenant } from "@proctor/db";
import { readHeartbeats } from "@proctor/queue";
import type { SandboxStatus, ServiceHealth } from "./health.ts";
import type { Heartbeat } from "./publish-heartbeat.ts";

const WEAKEST_FIRST: SandboxStatus["status"][] = ["unsandboxed", "unavailable", "sandboxed"];

/** Never throws: an outage is the answer. */
export async function serviceHealth(): Promise<ServiceHealth> {
  const [migrated, beats] = await Promise.allSettled([pingDatabase(), readHeartbeats()]);
  const database = migrated.status === "fulfilled";
  const queue = beats.status === "fulfilled";
  const sandboxes = (queue ? (beats.value as Heartbeat[]) : []).map((beat) => beat.sandbox);
  sandboxes.sort((a, b) => WEAKEST_FIRST.indexOf(a.status) - WEAKEST_FIRST.indexOf(b.status));
  const worker = sandboxes.length > 0;
  return { ok: database && worker, database, queue, worker, sandbox: sandboxes[0] ?? null };
}

/** Becoming the tenant role shows that the database is migrated as well as up. */
async function pingDatabase(): Promise<void> {
  await withTenant(null, async () => {});
}
