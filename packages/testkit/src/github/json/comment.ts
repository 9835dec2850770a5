import type { CommentRecord, PullRecord } from "../state/records.ts";
import type { World } from "../state/world.ts";
import { accountJson } from "./account.ts";
import { appJson } from "./app.ts";
import { pullPage } from "./pull.ts";

export type IssueComment = ReturnType<typeof commentJson>;

export function commentJson(world: World, pull: PullRecord, comment: CommentRecord) {
  return commentOnPageJson(world, pullPage(world, pull), comment);
}

export function commentOnPageJson(world: World, page: string, comment: CommentRecord) {
  return {
    id: comment.id,
    body: comment.body,
    user: accountJson(world, comment.author),
    performed_via_github_app: comment.app ? appJson(world, comment.app) : null,
    html_url: `${page}#issuecomment-${comment.id}`,
    created_at: comment.createdAt,
    updated_at: comment.updatedAt,
  };
}
