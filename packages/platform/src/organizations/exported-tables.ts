export interface ExportedTable {
  /** The `type` of its lines. */
  type: string;
  /** Unique within the organization, in the order of an index. */
  key: string;
  /** The other columns. One that is not named here is not exported. */
  columns: string;
  /** SQL that passes over rows of the repositories that the App has lost. */
  where?: string;
  /** How many rows to read at a time, where they are large. */
  atOnce?: number;
}

const HELD = "(SELECT id FROM repositories WHERE removed_at IS NULL)";
// As NOT IN it stays a filter on the key's index, where IN would become a join that sorts each page.
const OF_HELD = "repository_id NOT IN (SELECT id FROM repositories WHERE removed_at IS NOT NULL)";
const OF_A_HELD_RUN = `EXISTS (SELECT FROM runs WHERE id = run_id AND ${OF_HELD})`;

/** By table, in the file's order. docs/data.md describes the lines. */
export const EXPORTED = {
  organizations: {
    type: "organization",
    key: "id",
    columns: "name, github_id, plan, plan_ends_at, runs_at_once, created_at",
  },
  memberships: {
    type: "member",
    key: "user_id",
    columns: "role, (SELECT name FROM users WHERE id = user_id) AS name",
  },
  model_keys: { type: "model_key", key: "provider", columns: "url, updated_at" },
  model_policies: { type: "model_policy", key: "organization_id", columns: "policy" },
  repositories: {
    type: "repository",
    key: "id",
    columns: `name, source, github_id, url, default_branch, is_public, automatic, scores_drafts,
      comments, branch_patterns, minutes_cap, created_at`,
    where: "removed_at IS NULL",
  },
  test_variables: {
    type: "test_variable",
    key: "repository_id, name",
    columns: "updated_at",
    where: OF_HELD,
  },
  registries: {
    type: "registry",
    key: "repository_id, url",
    columns: "kind, scopes, updated_at",
    where: OF_HELD,
  },
  api_tokens: {
    type: "api_token",
    key: "id",
    columns: "user_id, repository_id, name, scopes::text[], created_at, expires_at, used_at",
    where: `(repository_id IS NULL OR ${OF_HELD})`,
  },
  slack_webhooks: {
    type: "slack_webhook",
    key: "repository_id",
    columns: "updated_at",
    where: OF_HELD,
  },
  tasks: {
    type: "task",
    key: "repository_id, path",
    columns: "content, updated_at",
    where: OF_HELD,
  },
  branches: { type: "branch", key: "repository_id, name", columns: "head_sha", where: OF_HELD },
  pull_requests: {
    type: "pull_request",
    key: "repository_id, number",
    columns: "title, author_id, is_open, head_sha, base_branch",
    where: OF_HELD,
  },
  runs: {
    type: "run",
    key: "repository_id, number, kind",
    columns: `id, scored_run_id, status, origin, cancellation, pull_number, from_fork, base_branch,
      base_run_id, branch, commit_sha, commit_subject, committed_at, position, tally, verdict,
      approved_by, failure, timings, created_at, started_at, finished_at`,
    where: OF_HELD,
  },
  findings: {
    type: "finding",
    key: "repository_id, id",
    columns: `kind, gate, path, description, severity, first_run_id, dismissal, dismissal_reason,
      dismissed_by, dismissed_at`,
    where: OF_HELD,
  },
  finding_aliases: {
    type: "finding_alias",
    key: "repository_id, fingerprint",
    columns: "finding_id",
    where: OF_HELD,
  },
  finding_spans: {
    type: "finding_span",
    key: "repository_id, finding_id, opened_run_id",
    columns: "branch, closed_run_id, gone_reason",
    where: OF_HELD,
  },
  answers: {
    type: "answer",
    key: "repository_id, question_id",
    columns: "question::json, answer::json, answered_by, answered_at",
    where: OF_HELD,
  },
  disagreements: {
    type: "disagreement",
    key: "repository_id, question_id, branch",
    columns: "run_id, instead, is_gone",
    where: OF_HELD,
  },
  shares: {
    type: "share",
    key: "run_id, id",
    columns: "include_source, created_at, expires_at, revoked_at",
    where: OF_A_HELD_RUN,
  },
  task_runs: {
    type: "task_run",
    key: "run_id",
    columns: "path, outcome, resumes_id",
    where: OF_A_HELD_RUN,
  },
  proposals: {
    type: "proposal",
    key: "run_id",
    columns: "pull_number, problem",
    where: OF_A_HELD_RUN,
  },
  conductors: {
    type: "conductor",
    key: "repository_id",
    columns: "settings, pause",
    where: OF_HELD,
  },
  room_runs: {
    type: "room_run",
    key: "run_id",
    columns: "trigger, release_id, finding_id, fix_id, usage, budget, place, history",
    where: OF_A_HELD_RUN,
    atOnce: 100,
  },
  room_records: {
    type: "room",
    key: "run_id, label",
    columns: "record::json",
    where: OF_A_HELD_RUN,
    atOnce: 5,
  },
  room_images: {
    type: "room_image",
    key: "run_id, name",
    columns: "translate(encode(content, 'base64'), chr(10), '') AS jpeg",
    where: OF_A_HELD_RUN,
    atOnce: 10,
  },
  room_issues: {
    type: "room_issue",
    key: "repository_id, finding_id",
    columns: "number, state, problem",
    where: OF_HELD,
  },
  // These two outlive a repository, and are the organization's own. They lose what names it.
  usage_entries: {
    type: "usage_entry",
    key: "id",
    columns: `month, kind, seconds, agent_runs, created_at,
      CASE WHEN repository_id IN ${HELD} THEN repository_id END AS repository_id,
      CASE WHEN repository_id IN ${HELD} THEN run_id END AS run_id`,
  },
  audit_events: {
    type: "audit_event",
    key: "created_at, id",
    columns: `actor, action,
      CASE WHEN repository_id IS NULL OR repository_id IN ${HELD} THEN subject END AS subject`,
  },
} satisfies Record<string, ExportedTable>;

/** Every other table, and why. A test fails on one that is in neither list. */
export const LEFT_OUT = {
  blobs: "Exported as reports and results.",
  users: "Global. Members' names are exported with their memberships.",
  grants: "A copy of what GitHub says, kept for minutes.",
  steps: "Work that is owed to a worker.",
  checks: "News that is owed to GitHub.",
  slack_messages: "News that is owed to Slack.",
  verdict_caches: "A cache.",
  github_app: "The service's own.",
  webhook_deliveries: "The service's own.",
  _prisma_migrations: "The service's own.",
};
