import { writeHeartbeat } from "@proctor/queue";
import type { SandboxStatus } from "./health.ts";

export interface Heartbeat {
  sandbox: SandboxStatus;
}

export const HEARTBEAT_SECONDS = 20;

/** The worker counts as up for the next `HEARTBEAT_SECONDS`. */
export function publishHeartbeat(workerId: string, { status, reason }: SandboxStatus) {
  const heartbeat: Heartbeat = { sandbox: { status, reason } };
  return writeHeartbeat(workerId, heartbeat, HEARTBEAT_SECONDS * 1000);
}
