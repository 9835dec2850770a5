import { availableParallelism } from "node:os";
import { type OpenWorkspace, directJobs, folderWorkspaces } from "@proctor/check";
import type { CommandContext } from "../run-command.ts";

/** Copies of the user's own repository, whose code runs with no sandbox. */
export function ownWorkspaces(root: string, { onProgress, signal }: CommandContext): OpenWorkspace {
  const workers = availableParallelism();
  return folderWorkspaces(root, directJobs({ root, workers, onProgress, signal }));
}
