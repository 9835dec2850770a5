import type { IssueRecord, RepositoryRecord } from "../state/records.ts";
import type { World } from "../state/world.ts";
import { accountJson } from "./account.ts";
import { repositoryJson, repositoryPage } from "./repository.ts";

export function issueJson(world: World, repository: RepositoryRecord, issue: IssueRecord) {
  const { id, number, title, body, state } = issue;
  return {
    id,
    number,
    title,
    body,
    state,
    state_reason: issue.stateReason,
    labels: issue.labels.map((name) => ({ name })),
    user: accountJson(world, issue.author),
    // The schema allows this even for an App's own, so nothing may rely on more.
    performed_via_github_app: null,
    comments: issue.comments.length,
    updated_at: issue.updatedAt,
    repository_url: repositoryJson(world, repository).url,
    html_url: issuePage(world, repository, issue),
  };
}

export function issuePage(
  world: World,
  repository: RepositoryRecord,
  { number }: IssueRecord,
): string {
  return `${repositoryPage(world, repository)}/issues/${number}`;
}
