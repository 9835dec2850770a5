/** What is particular to Jest in the talk between the engine and the host. */
import type { RunRequest } from "../protocol.ts";

/** Passed to the host in the JSON file that PROCTOR_JEST names. */
export interface JestSettings {
  packageFolder: string;
  socket: string;
  scratch: string;
  root: string;
  originalRoot: string;
  /** The files that have faults compiled in, from the root. */
  instrumented: string[];
  args: string[];
}

export interface HostHello {
  version: string;
  groups: string[];
}

/** A file that ts-jest type-checks in an ordinary run, since a test loads it. */
export interface CheckedFile {
  /** A group of the Jest project that loads it. Each project has its own compiler options. */
  group: string;
  /** From the root. */
  path: string;
}

/** Sent along with the end of each run. */
export interface Aftermath {
  /** Those that this host has not named before. */
  checked: CheckedFile[];
  /** A timer or a server is still alive, which can keep an ordinary run from ending well. */
  lingers: boolean;
  /** The process holds so much memory that it should be replaced. */
  worn: boolean;
}

export interface CheckRequest {
  type: "check";
  file: string;
  text: string;
  /** Those that this host has not been told of before. */
  checked: CheckedFile[];
}

export interface CheckAnswer {
  error: string | null;
}

export type HostRequest = (RunRequest & { type: "run" }) | CheckRequest | { type: "close" };
