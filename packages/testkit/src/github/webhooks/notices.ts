import { accountJson } from "../json/account.ts";
import { installationJson } from "../json/installation.ts";
import { repositoryJson } from "../json/repository.ts";
import { defaultActor } from "../state/accounts.ts";
import { reaches } from "../state/permissions.ts";
import type { Account, AppRecord, InstallationRecord, RepositoryRecord } from "../state/records.ts";
import { installationsOn } from "../state/repositories.ts";
import type { World } from "../state/world.ts";
import type { Payload } from "./published-payload.ts";

/** An event that GitHub owes to an App. */
export interface Notice {
  app: AppRecord;
  event: string;
  facts: Payload;
}

export function repositoryNotices(
  world: World,
  repository: RepositoryRecord,
  event: string,
  facts: Payload,
  sender: Account = defaultActor(world, repository.owner),
): Notice[] {
  const { owner } = repository;
  return installationsOn(world, repository)
    .filter(({ app, suspendedAt }) => suspendedAt === null && isSubscribed(app, event))
    .map(({ app, id }) => ({
      app,
      event,
      facts: {
        ...facts,
        repository: repositoryJson(world, repository),
        organization: owner.type === "Organization" ? accountJson(world, owner) : undefined,
        installation: { id, node_id: `I_${id}` },
        sender: accountJson(world, sender),
      },
    }));
}

export function installationNotice(
  world: World,
  installation: InstallationRecord,
  event: "installation" | "installation_repositories",
  facts: Payload,
): Notice {
  return {
    app: installation.app,
    event,
    facts: {
      ...facts,
      installation: installationJson(world, installation),
      sender: accountJson(world, defaultActor(world, installation.account)),
    },
  };
}

/** An App that may write checks is subscribed to their events without asking. */
function isSubscribed(app: AppRecord, event: string): boolean {
  const isImplied = event.startsWith("check_") && reaches(app.permissions.checks, "write");
  return isImplied || app.events.includes(event);
}
