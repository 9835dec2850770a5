import type { DockerDriver, SandboxDriver } from "@proctor/sandbox";

/** How this worker runs repositories' code. */
export interface Sandboxes {
  driver: SandboxDriver;
  dataDir: string;
  /** The most that all dependency caches on the machine may take. */
  cacheBytes: number;
  /** Absent under a local driver, which limits neither disk nor processors. */
  containers?: Pick<DockerDriver, "imageId" | "cpus" | "reap"> & { diskBytes: number };
}

export type SandboxChoice =
  | { status: "sandboxed" | "unsandboxed"; sandboxes: Sandboxes; reason?: string }
  | { status: "unavailable"; reason: string };
