import { joinInstallations } from "../changes/installations.ts";
import { git } from "../git/run-git.ts";
import type { Files } from "../git/write-commit.ts";
import { orNotFound } from "../http/refusal.ts";
import { repositoryPage } from "../json/repository.ts";
import { accountNamed } from "../state/accounts.ts";
import type { Permissions, RepositoryRecord, WorkflowRunRecord } from "../state/records.ts";
import { createRepository, fullName, installationsOn } from "../state/repositories.ts";
import { repositoryNotices } from "../webhooks/notices.ts";
import { type BranchControls, controlBranches } from "./branches.ts";
import { type CheckControls, controlChecks } from "./checks.ts";
import { controlIssues, type IssueControls } from "./issues.ts";
import {
  controlPull,
  openPullRequest,
  type PullRequest,
  type PullRequestOptions,
} from "./pull-request.ts";
import { controlReleases, type ReleaseControls } from "./releases.ts";
import { controlSettings, type SettingsControls } from "./settings.ts";
import type { Stage } from "./stage.ts";

export interface RepositoryOptions {
  owner: string;
  name: string;
  private?: boolean;
  defaultBranch?: string;
  /** The first commit. Without it the repository is empty. */
  files?: Files;
}

export interface Repository
  extends BranchControls, CheckControls, IssueControls, ReleaseControls, SettingsControls {
  readonly id: number;
  readonly owner: string;
  readonly name: string;
  readonly fullName: string;
  readonly defaultBranch: string;
  readonly cloneUrl: string;
  addWorkflowRun(run: Omit<WorkflowRunRecord, "id">): void;
  /** As a workflow gets, from the newest App's installation here. */
  workflowToken(permissions: Permissions): string;
  fork(login: string): Promise<Repository>;
  openPullRequest(options: PullRequestOptions): Promise<PullRequest>;
  /** Such as one that the App opened. */
  pullRequest(number: number): PullRequest;
}

export async function addRepository(stage: Stage, options: RepositoryOptions): Promise<Repository> {
  const record = createRepository(stage.world, {
    owner: accountNamed(stage.world, options.owner),
    name: options.name,
    private: options.private ?? false,
    defaultBranch: options.defaultBranch ?? "main",
    fork: false,
  });
  const repository = controlRepository(stage, record);
  if (options.files) await repository.commit({ files: options.files, message: "Initial commit" });
  await announceCreation(stage, record);
  return repository;
}

async function forkRepository(stage: Stage, source: RepositoryRecord, login: string) {
  const record = createRepository(stage.world, {
    owner: accountNamed(stage.world, login),
    name: source.name,
    private: source.private,
    defaultBranch: source.defaultBranch,
    fork: true,
  });
  git(record.gitDir, ["fetch", "--quiet", source.gitDir, "refs/heads/*:refs/heads/*"]);
  await announceCreation(stage, record);
  return controlRepository(stage, record);
}

function announceCreation({ world, send }: Stage, record: RepositoryRecord): Promise<void> {
  const joined = joinInstallations(world, record);
  return send([
    ...joined,
    ...repositoryNotices(world, record, "repository", { action: "created" }),
  ]);
}

function controlRepository(stage: Stage, record: RepositoryRecord): Repository {
  return {
    ...controlBranches(stage, record),
    ...controlChecks(stage, record),
    ...controlIssues(stage, record),
    ...controlReleases(stage, record),
    ...controlSettings(stage, record),
    id: record.id,
    get owner() {
      return record.owner.login;
    },
    get name() {
      return record.name;
    },
    get fullName() {
      return fullName(record);
    },
    get defaultBranch() {
      return record.defaultBranch;
    },
    get cloneUrl() {
      return `${repositoryPage(stage.world, record)}.git`;
    },
    addWorkflowRun: (run) => void record.workflowRuns.push({ ...run, id: stage.world.nextId() }),
    workflowToken(permissions) {
      const installation = orNotFound(installationsOn(stage.world, record).at(-1));
      const token = `ghs_${crypto.randomUUID()}`;
      const grant = { installation, permissions, repositoryIds: [record.id], expiresAt: Infinity };
      stage.world.installationTokens.set(token, grant);
      return token;
    },
    fork: (login) => forkRepository(stage, record, login),
    openPullRequest: (options) => openPullRequest(stage, record, options),
    pullRequest: (number) =>
      controlPull(stage, orNotFound(record.pulls.find((pull) => pull.number === number))),
  };
}
