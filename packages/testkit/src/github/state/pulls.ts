import type { CommentRecord, PullRecord } from "./records.ts";
import { timestamp, type World } from "./world.ts";

export function touchPull(world: World, pull: PullRecord): void {
  pull.updatedAt = timestamp();
  pull.revision = world.nextId();
}

export function addComment(
  world: World,
  pull: PullRecord,
  written: Pick<CommentRecord, "body" | "author" | "app">,
): CommentRecord {
  const now = timestamp();
  const comment = { ...written, id: world.nextId(), createdAt: now, updatedAt: now };
  pull.comments.push(comment);
  touchPull(world, pull);
  return comment;
}
