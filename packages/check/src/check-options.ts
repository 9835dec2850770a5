import type { Analysis, GateName, Progress } from "@proctor/core";
import type { Change } from "./change/change.ts";
import type { StaticResult } from "./static-gates.ts";
import type { OpenWorkspace, Place } from "./workspace/workspace.ts";

/** A command that a check would run, as a user would type it. */
export interface PlannedCommand {
  line: string;
  /** From the repository's root. */
  directory: string;
  /** When and why, as a phrase: "three times, on your change". */
  purpose: string;
}

export interface CheckOptions {
  change: Change;
  /** By default, all. */
  gates?: readonly GateName[] | undefined;
  /** What `runStaticGates` gave for this change and these gates, where the caller has run it. */
  statics?: StaticResult | undefined;
  /** Once a gate has not passed, no later one runs. */
  stopsEarly?: boolean | undefined;
  /** Undefined where nothing may run, such as when plan minutes are used up. Give `whyNotRun` then. */
  open: OpenWorkspace | undefined;
  /** What the gates that run code say is missing, where there is no `open` or no approval. */
  whyNotRun?: string | undefined;
  /** By default, the change's `baseCommit`, and its `headCommit` or else the working tree. */
  places?: { base: Place; head: Place } | undefined;
  /** Asked at most once, before any of the project's code runs. By default, the answer is yes. */
  approveCommands?: ((commands: PlannedCommand[]) => Promise<boolean>) | undefined;
  /** An analysis of the base. Without one, the base is run where ownership needs it. */
  analysis?: Analysis | undefined;
  /** What a finding that awaits that approval says to do. */
  howToApprove?: string | undefined;
  onProgress: (progress: Progress) => void;
  /**
   * Stops the check, which then throws the reason. Where that is a `RunFailure`, such as for a time
   * limit, it returns what it has instead, with the unfinished gates incomplete.
   */
  signal: AbortSignal;
}
