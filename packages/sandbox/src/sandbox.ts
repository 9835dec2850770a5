import type { Readable } from "node:stream";
import type { SignIns } from "./proxy/sign-ins.ts";

/** A folder or file of the host that a sandbox can see. */
export interface Mount {
  source: string;
  /** Where it should appear. Ask `Sandbox.pathOf`, since not every driver can move a path. */
  target: string;
  /** A writable folder is handed over, with all that is in it, to the sandbox's user. */
  writable?: boolean;
}

/** Each counts over the sandbox's whole life, not per command. */
export interface Limits {
  seconds: number;
  outputBytes: number;
}

export interface SandboxOptions {
  mounts: Mount[];
  /** A private host folder where the driver keeps HOME and TMPDIR. The caller removes it. */
  scratch: string;
  /** Host folders that must stay unseen even if they lie among the system's own. */
  hidden?: string[];
  /**
   * `none` leaves only a loopback of the sandbox's own. `host` adds the way out that the driver
   * offers: the machine's network locally, and in a container the proxy alone.
   */
  network: "none" | "host";
  /** For private registries. Only the way out knows them. */
  signIns?: SignIns | undefined;
  limits: Limits;
  signal?: AbortSignal;
}

export interface Command {
  argv: string[];
  cwd: string;
  /** The whole environment, apart from HOME and TMPDIR. Nothing is inherited. */
  env: Record<string, string>;
  /** Without it, the command's input is empty. */
  input?: Readable | undefined;
  onOutput?: (text: string, stream: "stdout" | "stderr") => void;
}

export interface CommandResult {
  end: "exited" | "time-limit" | "output-limit" | "closed";
  /** As a shell gives it: 128 plus the signal's number for a process that was killed. */
  exitCode: number;
}

/** What a sandbox has been denied so far. None of it ends a command, but it may explain a failure. */
export interface Denials {
  /** The limit, if a process was killed for passing it. */
  memoryBytes?: number;
  /** The limit, if it kept a process or thread from starting. */
  processes?: number;
  /** As `host:port`. */
  addresses?: string[];
  /** The origins that were seen to refuse a request, for want of the right credentials. */
  registries?: string[];
}

/**
 * Runs one command at a time. Files last from one to the next. Processes do not: all end with
 * their command.
 */
export interface Sandbox {
  /** HOME, as commands see it. */
  readonly home: string;
  pathOf(mount: Mount): string;
  /** Rejects if the sandbox's signal aborts, once the command's processes have been ended. */
  run(command: Command): Promise<CommandResult>;
  /** Ask before closing. */
  denials(): Promise<Denials>;
  close(): Promise<void>;
}

export interface SandboxDriver {
  open(options: SandboxOptions): Promise<Sandbox>;
}
