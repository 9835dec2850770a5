import type { KeyObject } from "node:crypto";

export type Role = "read" | "write" | "admin";
export type Permissions = Record<string, Role>;

export interface Account {
  id: number;
  login: string;
  type: "User" | "Organization" | "Bot";
}

export interface AppRecord {
  id: number;
  slug: string;
  name: string;
  bot: Account;
  pem: string;
  publicKey: KeyObject;
  clientId: string;
  clientSecret: string;
  webhookSecret: string;
  webhookUrl: string | undefined;
  callbackUrls: string[];
  setupUrl: string | undefined;
  setupOnUpdate: boolean;
  permissions: Permissions;
  events: string[];
}

export interface InstallationRecord {
  id: number;
  app: AppRecord;
  account: Account;
  selection: "all" | "selected";
  repositories: Set<RepositoryRecord>;
  createdAt: string;
  suspendedAt: string | null;
}

export interface RepositoryRecord {
  id: number;
  owner: Account;
  name: string;
  private: boolean;
  archived: boolean;
  fork: boolean;
  defaultBranch: string;
  gitDir: string;
  formerNames: string[];
  roles: Map<Account, Role>;
  pulls: PullRecord[];
  hasIssues: boolean;
  issues: IssueRecord[];
  /** As the API gives them. */
  releases: { id: number; tag_name: string; draft: boolean; prerelease: boolean }[];
  workflowRuns: WorkflowRunRecord[];
  checkSuites: CheckSuiteRecord[];
  checkRuns: CheckRunRecord[];
}

export interface PullSide {
  repository: RepositoryRecord;
  ref: string;
  sha: string;
}

export interface PullRecord {
  id: number;
  number: number;
  title: string;
  body: string | null;
  author: Account;
  draft: boolean;
  head: PullSide;
  base: PullSide;
  createdAt: string;
  updatedAt: string;
  /** Orders updates that fall within one second, which is all that timestamps resolve. */
  revision: number;
  closedAt: string | null;
  mergeSha: string | null;
  comments: CommentRecord[];
  reviews: ReviewRecord[];
}

export interface IssueRecord {
  id: number;
  number: number;
  title: string;
  body: string | null;
  labels: string[];
  author: Account;
  state: "open" | "closed";
  stateReason: "completed" | "not_planned" | "duplicate" | "reopened" | null;
  updatedAt: string;
  comments: CommentRecord[];
}

export interface WorkflowRunRecord {
  id: number;
  event: string;
  branch: string;
  sha: string;
  artifact: { name: string; zip: Buffer };
}

export interface ReviewRecord {
  id: number;
  author: Account;
  state: "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED" | "DISMISSED";
  sha: string;
  submittedAt: string;
}

export interface CommentRecord {
  id: number;
  body: string;
  author: Account;
  app: AppRecord | undefined;
  createdAt: string;
  updatedAt: string;
}

export interface CheckSuiteRecord {
  id: number;
  app: AppRecord;
  sha: string;
}

export interface Annotation {
  path: string;
  start_line: number;
  end_line: number;
  start_column?: number;
  end_column?: number;
  annotation_level: "notice" | "warning" | "failure";
  message: string;
  title?: string;
  raw_details?: string;
}

export interface CheckRunRecord {
  id: number;
  suite: CheckSuiteRecord;
  name: string;
  status: "queued" | "in_progress" | "completed";
  conclusion: string | null;
  externalId: string;
  detailsUrl: string | null;
  startedAt: string;
  completedAt: string | null;
  output: { title: string | null; summary: string | null; text: string | null };
  annotations: Annotation[];
  actions: { label: string; description: string; identifier: string }[];
}

export interface InstallationToken {
  installation: InstallationRecord;
  permissions: Permissions;
  /** Absent when the token was not narrowed. */
  repositoryIds: number[] | undefined;
  expiresAt: number;
}

export interface UserGrant {
  app: AppRecord;
  user: Account;
  accessToken: string;
  refreshToken: string;
  expiresAt: number;
}

export interface AuthorizationCode {
  app: AppRecord;
  user: Account;
  redirectUri: string;
  challenge: string | null;
}
