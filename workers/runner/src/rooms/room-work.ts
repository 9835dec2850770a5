import type { ModelRole, RoomsReport } from "@proctor/core";
import type { Models } from "@proctor/models";
import type { Attempt, RoomsAllowance } from "@proctor/platform";
import type { Product, RoomHost } from "@proctor/rooms";
import type { CheckedOutCommit } from "../checkout/check-out.ts";
import type { IsCommitted } from "../checkout/committed-files.ts";

export interface RoomTools extends Pick<RoomsAllowance, "parallel" | "known"> {
  attempt: Attempt;
  /** The checkout, on the host. Its install scripts have run, so follow no link in it. */
  root: string;
  commit: CheckedOutCommit;
  /** How many commits it shares with the default branch. */
  depth: number;
  isCommitted: IsCommitted;
  host: RoomHost;
  models: Models;
  modelNames: RoomsReport["conditions"]["models"];
  keys: string[];
  onProgress: (message: string) => void;
  /** Aborts when the step is lost. `signal` also does when the time is up. */
  stopped: AbortSignal;
  signal: AbortSignal;
}

/** What the worker does for a run of rooms, or for a fix. */
export interface RoomWork<Input = never> {
  roles: ModelRole[];
  minutes: number;
  /** Called before the install, so that a mistaken input costs none. What it returns gives the run's result. */
  plan(input: Input, product: Product): (tools: RoomTools) => Promise<object>;
}
