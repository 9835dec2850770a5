import { reaches } from "../state/permissions.ts";
import type { InstallationToken, Permissions, RepositoryRecord, Role } from "../state/records.ts";
import { installationsOn, roleOf } from "../state/repositories.ts";
import type { World } from "../state/world.ts";
import { type Caller, wrongCaller } from "./identify.ts";
import { orNotFound, Refusal } from "./refusal.ts";

export type Need = [permission: string, level: Role];

export function repositoriesOf({ installation, repositoryIds }: InstallationToken) {
  return [...installation.repositories].filter(({ id }) => repositoryIds?.includes(id) ?? true);
}

export function requireVisible(
  world: World,
  caller: Caller,
  found: RepositoryRecord | undefined,
): RepositoryRecord {
  const isVisible = found && (!found.private || permissionsOn(world, caller, found));
  return orNotFound(isVisible ? found : undefined);
}

export function requirePermission(
  world: World,
  caller: Caller,
  repository: RepositoryRecord,
  [permission, level]: Need,
): void {
  if (level === "read" && !repository.private) return;
  if (!reaches(permissionsOn(world, caller, repository)?.[permission], level)) {
    throw wrongCaller(caller);
  }
  if (level !== "read" && repository.archived) {
    throw new Refusal(403, "Repository was archived so is read-only.");
  }
}

/** Undefined when the caller's token does not reach the repository at all. */
export function permissionsOn(
  world: World,
  caller: Caller,
  repository: RepositoryRecord,
): Permissions | undefined {
  if (caller.kind === "anonymous") return undefined;
  if (caller.kind === "installation") {
    return repositoriesOf(caller).includes(repository) ? caller.permissions : undefined;
  }
  const isInstalled = installationsOn(world, repository).some(
    ({ app, suspendedAt }) => app === caller.app && suspendedAt === null,
  );
  return isInstalled && roleOf(world, repository, caller.user) ? caller.app.permissions : undefined;
}
