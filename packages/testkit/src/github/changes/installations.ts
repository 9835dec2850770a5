import { briefRepositoryJson } from "../json/repository.ts";
import type { Account, AppRecord, InstallationRecord, RepositoryRecord } from "../state/records.ts";
import { fullName } from "../state/repositories.ts";
import { timestamp, type World } from "../state/world.ts";
import { installationNotice, type Notice } from "../webhooks/notices.ts";

export function findInstallation(world: World, app: AppRecord, account: Account) {
  return [...world.installations].find((each) => each.app === app && each.account === account);
}

export function installApp(
  world: World,
  app: AppRecord,
  account: Account,
  chosen: RepositoryRecord[] | "all",
): { installation: InstallationRecord; notices: Notice[] } {
  if (findInstallation(world, app, account)) {
    throw new Error(`The App is already installed on ${account.login}. Use installation.add().`);
  }
  const owned = [...world.repositories].filter(({ owner }) => owner === account);
  const repositories = chosen === "all" ? owned : chosen;
  requireOwned(account, repositories);
  const installation: InstallationRecord = {
    id: world.nextId(),
    app,
    account,
    selection: chosen === "all" ? "all" : "selected",
    repositories: new Set(repositories),
    createdAt: timestamp(),
    suspendedAt: null,
  };
  world.installations.add(installation);
  const facts = { action: "created", repositories: repositories.map(briefRepositoryJson) };
  return {
    installation,
    notices: [installationNotice(world, installation, "installation", facts)],
  };
}

export function uninstallApp(world: World, installation: InstallationRecord): Notice[] {
  world.installations.delete(installation);
  const repositories = [...installation.repositories].map(briefRepositoryJson);
  const facts = { action: "deleted", repositories };
  return [installationNotice(world, installation, "installation", facts)];
}

export function changeSelection(
  world: World,
  installation: InstallationRecord,
  action: "added" | "removed",
  repositories: RepositoryRecord[],
): Notice[] {
  requireOwned(installation.account, repositories);
  const isAdding = action === "added";
  const changed = repositories.filter((each) => installation.repositories.has(each) !== isAdding);
  for (const repository of changed) {
    if (isAdding) installation.repositories.add(repository);
    else installation.repositories.delete(repository);
  }
  if (changed.length === 0) return [];
  const facts = {
    action,
    repository_selection: installation.selection,
    repositories_added: isAdding ? changed.map(briefRepositoryJson) : [],
    repositories_removed: isAdding ? [] : changed.map(briefRepositoryJson),
  };
  return [installationNotice(world, installation, "installation_repositories", facts)];
}

/** Adds a repository that its owner just gained to the installations on all that it has. */
export function joinInstallations(world: World, repository: RepositoryRecord): Notice[] {
  return [...world.installations]
    .filter(({ account, selection }) => account === repository.owner && selection === "all")
    .flatMap((installation) => changeSelection(world, installation, "added", [repository]));
}

function requireOwned(account: Account, repositories: RepositoryRecord[]): void {
  const foreign = repositories.find(({ owner }) => owner !== account);
  if (foreign) throw new Error(`${fullName(foreign)} does not belong to ${account.login}.`);
}
