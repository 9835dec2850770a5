import { type FileEdit, badUsage } from "@proctor/core";
import type { FollowUpTools } from "./follow-up.ts";

/** An edit is proposed as a whole file, so it would carry along whatever a sandbox had done to that file. */
export function requireCommitted(
  edits: readonly Pick<FileEdit, "path" | "before">[],
  { isCommitted, mask }: Pick<FollowUpTools, "isCommitted" | "mask">,
): void {
  const altered = edits.find((edit) => !isCommitted(edit));
  if (!altered) return;
  throw badUsage(
    "A file to be changed is not as the commit has it, so nothing is proposed.",
    "Look for an install script, a set-up command or a dependency that writes to it.",
    [mask(altered.path)],
  );
}
