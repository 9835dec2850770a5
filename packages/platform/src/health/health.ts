export interface SandboxStatus {
  status: "sandboxed" | "unsandboxed" | "unavailable";
  reason?: string;
}

export interface ServiceHealth {
  /** The database, the queue and at least one worker are up. */
  ok: boolean;
  database: boolean;
  queue: boolean;
  worker: boolean;
  /** The weakest among the live workers; null with none. */
  sandbox: SandboxStatus | null;
}
