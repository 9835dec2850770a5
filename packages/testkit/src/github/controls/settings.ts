import { changeSelection, joinInstallations } from "../changes/installations.ts";
import { tipOf } from "../changes/pulls.ts";
import { git } from "../git/run-git.ts";
import { accountJson } from "../json/account.ts";
import { accountNamed } from "../state/accounts.ts";
import type { RepositoryRecord, Role } from "../state/records.ts";
import { installationsOn, moveRepository } from "../state/repositories.ts";
import { repositoryNotices } from "../webhooks/notices.ts";
import type { Payload } from "../webhooks/published-payload.ts";
import type { Stage } from "./stage.ts";

export interface SettingsControls {
  grant(login: string, role: Role | null): Promise<void>;
  setDefaultBranch(branch: string): Promise<void>;
  setPrivate(isPrivate: boolean): Promise<void>;
  setArchived(isArchived: boolean): Promise<void>;
  rename(name: string): Promise<void>;
  /** The old owner's installation hears nothing. The new owner's does if it is on "all". */
  transfer(owner: string): Promise<void>;
  delete(): Promise<void>;
}

export function controlSettings(
  { world, send }: Stage,
  repository: RepositoryRecord,
): SettingsControls {
  const notices = (facts: Payload) => repositoryNotices(world, repository, "repository", facts);
  return {
    async grant(login, role) {
      const user = accountNamed(world, login);
      const previous = repository.roles.get(user) ?? null;
      if (role === previous) return;
      if (role === null) repository.roles.delete(user);
      else repository.roles.set(user, role);
      const facts = { ...memberChange(previous, role), member: accountJson(world, user) };
      await send(repositoryNotices(world, repository, "member", facts));
    },
    async setDefaultBranch(ref) {
      tipOf({ repository, ref });
      const changes = { default_branch: { from: repository.defaultBranch } };
      git(repository.gitDir, ["symbolic-ref", "HEAD", `refs/heads/${ref}`]);
      repository.defaultBranch = ref;
      await send(notices({ action: "edited", changes }));
    },
    async setPrivate(isPrivate) {
      repository.private = isPrivate;
      await send(notices({ action: isPrivate ? "privatized" : "publicized" }));
    },
    async setArchived(isArchived) {
      repository.archived = isArchived;
      await send(notices({ action: isArchived ? "archived" : "unarchived" }));
    },
    async rename(name) {
      const changes = { repository: { name: { from: repository.name } } };
      moveRepository(world, repository, { owner: repository.owner, name });
      await send(notices({ action: "renamed", changes }));
    },
    async transfer(login) {
      const { owner, name } = repository;
      moveRepository(world, repository, { owner: accountNamed(world, login), name });
      for (const { repositories } of world.installations) repositories.delete(repository);
      const kind = owner.type === "Organization" ? "organization" : "user";
      const changes = { owner: { from: { [kind]: accountJson(world, owner) } } };
      const joined = joinInstallations(world, repository);
      await send([...notices({ action: "transferred", changes }), ...joined]);
    },
    async delete() {
      const removals = installationsOn(world, repository).flatMap((installation) =>
        changeSelection(world, installation, "removed", [repository]),
      );
      world.repositories.delete(repository);
      await send(removals);
    },
  };
}

function memberChange(from: Role | null, to: Role | null): Payload {
  if (to === null) return { action: "removed" };
  if (from === null) return { action: "added", changes: { permission: { to } } };
  return { action: "edited", changes: { permission: { from, to } } };
}
