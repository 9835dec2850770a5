import { reaches } from "../state/permissions.ts";
import type { RepositoryRecord, Role } from "../state/records.ts";
import { fullName } from "../state/repositories.ts";
import { API_PATH, type World } from "../state/world.ts";
import { accountJson } from "./account.ts";

/** All that the installation events say of a repository. */
export function briefRepositoryJson(repository: RepositoryRecord) {
  return {
    id: repository.id,
    node_id: `R_${repository.id}`,
    name: repository.name,
    full_name: fullName(repository),
    private: repository.private,
  };
}

export function repositoryJson(world: World, repository: RepositoryRecord) {
  return {
    ...briefRepositoryJson(repository),
    owner: accountJson(world, repository.owner),
    visibility: repository.private ? "private" : "public",
    archived: repository.archived,
    disabled: false,
    has_issues: repository.hasIssues,
    fork: repository.fork,
    default_branch: repository.defaultBranch,
    url: `${world.url}${API_PATH}/repos/${fullName(repository)}`,
    html_url: repositoryPage(world, repository),
    clone_url: `${repositoryPage(world, repository)}.git`,
  };
}

export function repositoryPage(world: World, repository: RepositoryRecord): string {
  return `${world.url}/${fullName(repository)}`;
}

export function roleJson(role: Role | undefined) {
  return {
    admin: reaches(role, "admin"),
    maintain: reaches(role, "admin"),
    push: reaches(role, "write"),
    triage: reaches(role, "write"),
    pull: reaches(role, "read"),
  };
}
