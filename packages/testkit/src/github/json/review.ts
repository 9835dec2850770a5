import type { ReviewRecord } from "../state/records.ts";
import type { World } from "../state/world.ts";
import { accountJson } from "./account.ts";

export function reviewJson(world: World, { id, author, state, sha, submittedAt }: ReviewRecord) {
  return { id, user: accountJson(world, author), state, commit_id: sha, submitted_at: submittedAt };
}
