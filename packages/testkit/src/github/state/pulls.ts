import type { CommentRecord, IssueRecord, PullRecord } from "./records.ts";
import { timestamp, type World } from "./world.ts";

export function touchPull(world: World, pull: PullRecord): void {
  pull.updatedAt = timestamp();
  pull.revision = world.nextId();
}

export function addComment(
  world: World,
  thread: PullRecord | IssueRecord,
  written: Pick<CommentRecord, "body" | "author" | "app">,
): CommentRecord {
  const now = timestamp();
  const comment = { ...written, id: world.nextId(), createdAt: now, updatedAt: now };
  thread.comments.push(comment);
  if ("head" in thread) touchPull(world, thread);
  else thread.updatedAt = now;
  return comment;
}
