import type { PullRecord, PullSide } from "../state/records.ts";
import type { World } from "../state/world.ts";
import { accountJson } from "./account.ts";
import { repositoryJson, repositoryPage } from "./repository.ts";

/** A pull request as lists give it: with `merged_at`, but without `merged`. */
export function listedPullJson(world: World, pull: PullRecord) {
  return {
    id: pull.id,
    number: pull.number,
    state: stateOf(pull),
    title: pull.title,
    body: null,
    draft: pull.draft,
    user: accountJson(world, pull.author),
    html_url: pullPage(world, pull),
    created_at: pull.createdAt,
    updated_at: pull.updatedAt,
    closed_at: pull.closedAt,
    merged_at: pull.mergeSha === null ? null : pull.closedAt,
    merge_commit_sha: pull.mergeSha,
    head: sideJson(world, pull.head),
    base: sideJson(world, pull.base),
  };
}

export function pullJson(world: World, pull: PullRecord) {
  return { ...listedPullJson(world, pull), merged: pull.mergeSha !== null };
}

export function stateOf(pull: PullRecord): "open" | "closed" {
  return pull.closedAt === null ? "open" : "closed";
}

export function pullPage(world: World, pull: PullRecord): string {
  return `${repositoryPage(world, pull.base.repository)}/pull/${pull.number}`;
}

function sideJson(world: World, { repository, ref, sha }: PullSide) {
  return {
    label: `${repository.owner.login}:${ref}`,
    ref,
    sha,
    user: accountJson(world, repository.owner),
    repo: world.repositories.has(repository) ? repositoryJson(world, repository) : null,
  };
}
