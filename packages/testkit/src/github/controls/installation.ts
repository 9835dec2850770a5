import { changeSelection, uninstallApp } from "../changes/installations.ts";
import type { InstallationRecord } from "../state/records.ts";
import { timestamp } from "../state/world.ts";
import { installationNotice } from "../webhooks/notices.ts";
import type { Payload } from "../webhooks/published-payload.ts";
import { recordOf, type RepositoryId, type Stage } from "./stage.ts";

export interface Installation {
  readonly id: number;
  add(repositories: RepositoryId | RepositoryId[]): Promise<void>;
  remove(repositories: RepositoryId | RepositoryId[]): Promise<void>;
  suspend(): Promise<void>;
  unsuspend(): Promise<void>;
  delete(): Promise<void>;
}

export function controlInstallation(
  { world, send }: Stage,
  record: InstallationRecord,
): Installation {
  const announce = (facts: Payload) =>
    send([installationNotice(world, record, "installation", facts)]);

  async function change(action: "added" | "removed", repositories: RepositoryId | RepositoryId[]) {
    const records = [repositories].flat().map((each) => recordOf(world, each));
    if (action === "removed") record.selection = "selected";
    await send(changeSelection(world, record, action, records));
  }

  return {
    id: record.id,
    add: (repositories) => change("added", repositories),
    remove: (repositories) => change("removed", repositories),
    suspend() {
      record.suspendedAt = timestamp();
      return announce({ action: "suspend" });
    },
    unsuspend() {
      record.suspendedAt = null;
      return announce({ action: "unsuspend" });
    },
    delete: () => send(uninstallApp(world, record)),
  };
}
