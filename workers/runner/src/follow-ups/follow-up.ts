import type { ProctorConfig, Progress } from "@proctor/core";
import type { Attempt, FollowUpKind } from "@proctor/platform";
import type { RunJob } from "@proctor/spec";
import type { IsCommitted } from "../checkout/committed-files.ts";
import type { CommitWorkspaces } from "../checks/commit-workspaces.ts";
import type { Mask } from "../execute/mask-variables.ts";
import type { Workspace } from "../execute/workspace.ts";
import type { SandboxMeter } from "../sandboxes/sandbox-meter.ts";

export interface FollowUpTools {
  attempt: Attempt;
  /** The installed checkout, on the host. Its install scripts have run, so follow no link in it. */
  root: string;
  /** Goes by what was fetched, and not by what the checkout has become. */
  isCommitted: IsCommitted;
  config: ProctorConfig;
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  /** What a test printed or gave comes back with the test variables masked. */
  runJob: RunJob;
  /** For a kind that leaves `root` as it was fetched, and runs its jobs elsewhere. */
  commitWorkspaces: (signal: AbortSignal) => CommitWorkspaces;
  workspace: Workspace;
  mask: Mask;
  countThroughout: SandboxMeter["countThroughout"];
  /** Deletes files or folders from the checkout, so that no later job sees them. */
  hide: (paths: readonly string[]) => Promise<void>;
}

/** What the worker does for one kind of run, once the commit is checked out and installed. */
export interface FollowUp<Input = never> {
  kind: FollowUpKind;
  /**
   * On for a kind that runs several jobs: each gets the checkout read-only, and a HOME and TMPDIR
   * of its own, so nothing that one writes is seen by the next.
   */
  isolatesJobs: boolean;
  /** It has no `runJob`: nothing is installed in `root`, and no code runs there. */
  readsOnly?: true;
  /** Returns the run's result. It throws a `RunFailure` for what the user should read. */
  run(input: Input, tools: FollowUpTools): Promise<object>;
}
