import { branchesOf } from "../git/read-history.ts";
import type {
  CheckRunRecord,
  CheckSuiteRecord,
  PullSide,
  RepositoryRecord,
} from "../state/records.ts";
import type { World } from "../state/world.ts";
import { appJson } from "./app.ts";
import { repositoryPage } from "./repository.ts";

/** What the API says of a check run, with the parts that it only shows on the page. */
export type CheckRun = ReturnType<typeof checkRunJson> &
  Pick<CheckRunRecord, "annotations" | "actions">;

export function checkRunJson(world: World, repository: RepositoryRecord, run: CheckRunRecord) {
  return {
    id: run.id,
    name: run.name,
    head_sha: run.suite.sha,
    status: run.status,
    conclusion: run.conclusion,
    external_id: run.externalId,
    details_url: run.detailsUrl,
    html_url: `${repositoryPage(world, repository)}/runs/${run.id}`,
    started_at: run.startedAt,
    completed_at: run.completedAt,
    output: { ...run.output, annotations_count: run.annotations.length },
    check_suite: { id: run.suite.id },
    app: appJson(world, run.suite.app),
    pull_requests: linkedPullsJson(repository, run.suite.sha),
  };
}

/** A fork's commit is on no branch of the base repository, so its `head_branch` is null. */
export function checkSuiteJson(
  world: World,
  repository: RepositoryRecord,
  suite: CheckSuiteRecord,
) {
  const branch = [...branchesOf(repository.gitDir)].find(([, tip]) => tip === suite.sha);
  return {
    id: suite.id,
    head_sha: suite.sha,
    head_branch: branch?.[0] ?? null,
    after: suite.sha,
    app: appJson(world, suite.app),
    pull_requests: linkedPullsJson(repository, suite.sha),
  };
}

/** GitHub leaves out pull requests from forks. */
function linkedPullsJson(repository: RepositoryRecord, headSha: string) {
  const { id, name } = repository;
  const side = ({ ref, sha }: PullSide) => ({ ref, sha, repo: { id, name } });
  return repository.pulls
    .filter(({ closedAt }) => closedAt === null)
    .filter(({ head }) => head.repository === repository && head.sha === headSha)
    .map((pull) => ({
      id: pull.id,
      number: pull.number,
      head: side(pull.head),
      base: side(pull.base),
    }));
}
