import { branchesOf, changedPaths, commitsBeyond, describeCommit } from "../git/read-history.ts";
import { git } from "../git/run-git.ts";
import { repositoryPage } from "../json/repository.ts";
import { defaultActor } from "../state/accounts.ts";
import type { PullSide, RepositoryRecord } from "../state/records.ts";
import type { World } from "../state/world.ts";
import { type Notice, repositoryNotices } from "../webhooks/notices.ts";
import { announcePull, closePull, refreshPull } from "./pulls.ts";

const NO_COMMIT = "0".repeat(40);

/** Points a branch at `sha`, or deletes it for null, with all that follows for pull requests. */
export function moveBranch(
  world: World,
  repository: RepositoryRecord,
  branch: string,
  sha: string | null,
): Notice[] {
  const tipsBefore = branchesOf(repository.gitDir);
  const before = tipsBefore.get(branch) ?? NO_COMMIT;
  const after = sha ?? NO_COMMIT;
  if (before === after) return [];
  const ref = `refs/heads/${branch}`;
  git(repository.gitDir, ["update-ref", ref, after]);
  const push = pushFacts(world, repository, { ref, before, after }, [...tipsBefore.values()]);
  const notices = repositoryNotices(world, repository, "push", push);

  const isMoved = (side: PullSide) => side.repository === repository && side.ref === branch;
  const pulls = [...world.repositories].flatMap((each) => each.pulls);
  for (const pull of pulls.filter(({ closedAt }) => closedAt === null)) {
    if (sha === null && (isMoved(pull.head) || isMoved(pull.base))) {
      notices.push(...closePull(world, pull));
    } else if (isMoved(pull.head)) {
      refreshPull(pull);
      notices.push(...announcePull(world, pull, { action: "synchronize", before, after }));
    }
  }
  return notices;
}

function pushFacts(
  world: World,
  repository: RepositoryRecord,
  { ref, before, after }: { ref: string; before: string; after: string },
  tipsBefore: string[],
) {
  const { gitDir } = repository;
  const page = repositoryPage(world, repository);
  const created = before === NO_COMMIT;
  const deleted = after === NO_COMMIT;
  const commitJson = (sha: string) => ({
    ...describeCommit(gitDir, sha),
    ...changedPaths(gitDir, sha),
    distinct: true,
    url: `${page}/commit/${sha}`,
  });
  const pushed = deleted ? [] : commitsBeyond(gitDir, after, created ? tipsBefore : [before]);
  const commits = pushed.map(commitJson);
  const { login } = defaultActor(world, repository.owner);
  return {
    ref,
    before,
    after,
    created,
    deleted,
    forced: !created && !deleted && commitsBeyond(gitDir, before, [after]).length > 0,
    base_ref: null,
    compare: `${page}/compare/${before}...${after}`,
    commits,
    head_commit: deleted ? null : (commits.at(-1) ?? commitJson(after)),
    pusher: { name: login, email: `${login}@example.com` },
  };
}
