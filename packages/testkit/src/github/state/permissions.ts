import type { Permissions, Role } from "./records.ts";

const RANKS: Record<Role, number> = { read: 1, write: 2, admin: 3 };

export function reaches(held: Role | undefined, needed: Role): boolean {
  return held !== undefined && RANKS[held] >= RANKS[needed];
}

export const ALL_PERMISSIONS: Permissions = {
  actions: "write",
  administration: "write",
  checks: "write",
  contents: "write",
  deployments: "write",
  emails: "read",
  issues: "write",
  members: "write",
  merge_queues: "write",
  metadata: "read",
  organization_administration: "write",
  packages: "write",
  pages: "write",
  pull_requests: "write",
  repository_hooks: "write",
  security_events: "write",
  statuses: "write",
  workflows: "write",
};

/**
 * The permission that each event needs. `installation`, `installation_repositories` and
 * `github_app_authorization` are absent: every App gets them, and none may ask for them.
 */
export const EVENT_PERMISSIONS: Record<string, string> = {
  check_run: "checks",
  check_suite: "checks",
  commit_comment: "contents",
  create: "contents",
  delete: "contents",
  deployment: "deployments",
  fork: "contents",
  installation_target: "metadata",
  issue_comment: "issues",
  issues: "issues",
  label: "metadata",
  member: "members",
  membership: "members",
  merge_group: "merge_queues",
  organization: "members",
  public: "metadata",
  pull_request: "pull_requests",
  pull_request_review: "pull_requests",
  pull_request_review_comment: "pull_requests",
  pull_request_review_thread: "pull_requests",
  push: "contents",
  release: "contents",
  repository: "metadata",
  status: "statuses",
  team: "members",
  team_add: "members",
  workflow_job: "actions",
  workflow_run: "actions",
};
