import type { InstallationRecord } from "../state/records.ts";
import { API_PATH, type World } from "../state/world.ts";
import { accountJson } from "./account.ts";

export function installationJson(world: World, installation: InstallationRecord) {
  const { id, app, account } = installation;
  const scope = account.type === "Organization" ? `/organizations/${account.login}` : "";
  return {
    id,
    app_id: app.id,
    app_slug: app.slug,
    account: accountJson(world, account),
    target_id: account.id,
    target_type: account.type,
    repository_selection: installation.selection,
    permissions: app.permissions,
    events: app.events,
    html_url: `${world.url}${scope}/settings/installations/${id}`,
    access_tokens_url: `${world.url}${API_PATH}/app/installations/${id}/access_tokens`,
    repositories_url: `${world.url}${API_PATH}/installation/repositories`,
    created_at: installation.createdAt,
    updated_at: installation.suspendedAt ?? installation.createdAt,
    suspended_at: installation.suspendedAt,
    suspended_by: installation.suspendedAt === null ? null : accountJson(world, account),
  };
}
