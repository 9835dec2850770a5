import { join } from "node:path";
import { git } from "../git/run-git.ts";
import { ownersOf } from "./accounts.ts";
import type { Account, InstallationRecord, RepositoryRecord, Role } from "./records.ts";
import type { World } from "./world.ts";

type Settings = Pick<RepositoryRecord, "owner" | "name" | "private" | "fork" | "defaultBranch">;

export function createRepository(world: World, settings: Settings): RepositoryRecord {
  requireFreeName(world, settings);
  const id = world.nextId();
  const gitDir = join(world.folder, `${id}.git`);
  git(gitDir, ["init", "--bare", "--template=", `--initial-branch=${settings.defaultBranch}`]);
  const repository: RepositoryRecord = {
    ...settings,
    id,
    gitDir,
    archived: false,
    formerNames: [],
    roles: new Map(),
    pulls: [],
    hasIssues: true,
    issues: [],
    releases: [],
    workflowRuns: [],
    checkSuites: [],
    checkRuns: [],
  };
  world.repositories.add(repository);
  return repository;
}

export function moveRepository(
  world: World,
  repository: RepositoryRecord,
  place: Pick<RepositoryRecord, "owner" | "name">,
): void {
  requireFreeName(world, place);
  repository.formerNames.push(fullName(repository).toLowerCase());
  Object.assign(repository, place);
}

export function fullName({ owner, name }: Pick<RepositoryRecord, "owner" | "name">): string {
  return `${owner.login}/${name}`;
}

export function hasName(repository: RepositoryRecord, name: string): boolean {
  return fullName(repository).toLowerCase() === name.toLowerCase();
}

/** An old name leads to its repository only until another one takes it. */
export function findRepository(world: World, name: string): RepositoryRecord | undefined {
  const all = [...world.repositories];
  return (
    all.find((repository) => hasName(repository, name)) ??
    all.findLast(({ formerNames }) => formerNames.includes(name.toLowerCase()))
  );
}

/** The access that a user was given, leaving out what anyone may do with a public repository. */
export function roleOf(
  world: World,
  repository: RepositoryRecord,
  user: Account,
): Role | undefined {
  return ownersOf(world, repository.owner).includes(user) ? "admin" : repository.roles.get(user);
}

export function installationsOn(world: World, repository: RepositoryRecord): InstallationRecord[] {
  return [...world.installations].filter(({ repositories }) => repositories.has(repository));
}

function requireFreeName(world: World, place: Pick<RepositoryRecord, "owner" | "name">): void {
  const name = fullName(place);
  if ([...world.repositories].some((repository) => hasName(repository, name))) {
    throw new Error(`${name} already exists.`);
  }
}
