import type { Readable } from "node:stream";

export interface DriverRequest {
  /**
   * How the sandbox gets the repository, which it finds by `PRODUCT` in its environment. That never
   * holds the scenarios, `proctor.yaml`, `.proctor` or history. What `write` leaves, `read` sees.
   */
  product: "none" | "read" | "write";
  mounts: { source: string; target: string; writable: boolean }[];
  /** A new folder for the sandbox's own HOME and TMPDIR. */
  scratch: string;
  limits: { seconds: number; outputBytes: number };
  signal: AbortSignal;
  input: Readable;
  onOutput: (text: string, stream: "stdout" | "stderr") => void;
}

/** What rooms need of the CLI or of a worker. */
export interface RoomHost {
  /** A private folder, which the host removes afterwards. */
  folder: string;
  /** Runs Proctor's driver, until it ends, in a new sandbox with no network and no key. */
  drive(request: DriverRequest): Promise<{ exitCode: number }>;
}
