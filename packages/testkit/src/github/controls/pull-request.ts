import { moveBranch } from "../changes/move-branch.ts";
import {
  announcePull,
  announceReview,
  closePull,
  refreshPull,
  requireOpen,
  tipOf,
} from "../changes/pulls.ts";
import { writeMerge } from "../git/write-merge.ts";
import { commentJson, type IssueComment } from "../json/comment.ts";
import { accountNamed, addAccount, defaultActor, findAccount } from "../state/accounts.ts";
import { nextNumber } from "../state/issues.ts";
import { addComment } from "../state/pulls.ts";
import type { Account, PullRecord, RepositoryRecord, ReviewRecord } from "../state/records.ts";
import { timestamp, type World } from "../state/world.ts";
import { enqueuePull, type MergeGroup } from "./merge-group.ts";
import { recordOf, type RepositoryId, type Stage } from "./stage.ts";

export interface PullRequestOptions {
  head: string;
  base?: string;
  title?: string;
  body?: string | undefined;
  draft?: boolean;
  /** A login that ends in `[bot]` needs no `addUser`. */
  author?: string;
  /** The fork that has the head branch. */
  from?: RepositoryId;
}

export interface PullRequest {
  readonly number: number;
  readonly title: string;
  readonly body: string | null;
  readonly headSha: string;
  readonly baseSha: string;
  readonly baseBranch: string;
  ready(): Promise<void>;
  convertToDraft(): Promise<void>;
  retarget(base: string): Promise<void>;
  close(): Promise<void>;
  reopen(): Promise<void>;
  /** Returns the base branch's new tip. */
  merge(options?: { squash?: boolean }): Promise<string>;
  /** `behind` is the group ahead of it in the queue. */
  enqueue(behind?: MergeGroup): Promise<MergeGroup>;
  comments(): IssueComment[];
  addComment(login: string, body: string): IssueComment;
  deleteComment(id: number): void;
  /** Of the commit that is now its head. */
  review(
    login: string,
    state: Exclude<ReviewRecord["state"], "DISMISSED">,
  ): Promise<{ dismiss(): Promise<void> }>;
}

export async function openPullRequest(
  stage: Stage,
  repository: RepositoryRecord,
  options: PullRequestOptions,
): Promise<PullRequest> {
  const { world } = stage;
  const source = options.from ? recordOf(world, options.from) : repository;
  const pull: PullRecord = {
    id: world.nextId(),
    number: nextNumber(repository),
    title: options.title ?? `Merge ${options.head}`,
    body: options.body ?? null,
    author: options.author ? authorNamed(world, options.author) : defaultActor(world, source.owner),
    draft: options.draft ?? false,
    head: { repository: source, ref: options.head, sha: "" },
    base: { repository, ref: options.base ?? repository.defaultBranch, sha: "" },
    createdAt: timestamp(),
    updatedAt: timestamp(),
    revision: 0,
    closedAt: null,
    mergeSha: null,
    comments: [],
    reviews: [],
  };
  refreshPull(pull);
  repository.pulls.push(pull);
  await stage.send(announcePull(world, pull, { action: "opened" }));
  return controlPull(stage, pull);
}

function authorNamed(world: World, login: string): Account {
  const isNewBot = login.endsWith("[bot]") && !findAccount(world, login);
  return isNewBot ? addAccount(world, login, "Bot") : accountNamed(world, login);
}

export function controlPull(stage: Stage, pull: PullRecord): PullRequest {
  const { world, send } = stage;
  const { head, base } = pull;
  return {
    number: pull.number,
    title: pull.title,
    body: pull.body,
    get headSha() {
      return head.sha;
    },
    get baseBranch() {
      return base.ref;
    },
    get baseSha() {
      return base.sha;
    },
    async ready() {
      pull.draft = false;
      await send(announcePull(world, pull, { action: "ready_for_review" }));
    },
    async convertToDraft() {
      pull.draft = true;
      await send(announcePull(world, pull, { action: "converted_to_draft" }));
    },
    async retarget(ref) {
      const changes = { base: { ref: { from: base.ref }, sha: { from: base.sha } } };
      base.sha = tipOf({ ...base, ref });
      base.ref = ref;
      await send(announcePull(world, pull, { action: "edited", changes }));
    },
    close: async () => send(closePull(world, pull)),
    async reopen() {
      if (pull.mergeSha !== null) throw new Error("A merged pull request cannot be reopened.");
      refreshPull(pull);
      pull.closedAt = null;
      await send(announcePull(world, pull, { action: "reopened" }));
    },
    async merge({ squash = false } = {}) {
      requireOpen(pull);
      const message = `Merge pull request #${pull.number}\n\n${pull.title}`;
      const into = tipOf(base);
      const sha = writeMerge(base.repository.gitDir, { into, from: head.sha, message, squash });
      pull.mergeSha = sha;
      await send([...closePull(world, pull), ...moveBranch(world, base.repository, base.ref, sha)]);
      return sha;
    },
    enqueue: (behind) => enqueuePull(stage, pull, behind),
    comments: () => pull.comments.map((comment) => commentJson(world, pull, comment)),
    addComment(login, body) {
      const written = { body, author: authorNamed(world, login), app: undefined };
      return commentJson(world, pull, addComment(world, pull, written));
    },
    async review(login, state) {
      const author = authorNamed(world, login);
      const review: ReviewRecord = {
        id: world.nextId(),
        author,
        state,
        sha: head.sha,
        submittedAt: timestamp(),
      };
      pull.reviews.push(review);
      await send(announceReview(world, pull, review, "submitted"));
      return {
        dismiss() {
          review.state = "DISMISSED";
          return send(announceReview(world, pull, review, "dismissed"));
        },
      };
    },
    deleteComment(id) {
      pull.comments = pull.comments.filter((comment) => comment.id !== id);
    },
  };
}
