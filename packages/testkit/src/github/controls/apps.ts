import { findInstallation, installApp } from "../changes/installations.ts";
import { type AppCredentials, appCredentialsJson } from "../json/app.ts";
import { accountNamed } from "../state/accounts.ts";
import { newestApp, registerApp } from "../state/apps.ts";
import { manifestSchema } from "../state/manifest.ts";
import { ALL_PERMISSIONS, EVENT_PERMISSIONS } from "../state/permissions.ts";
import type { Permissions } from "../state/records.ts";
import { controlInstallation, type Installation } from "./installation.ts";
import { recordOf, type RepositoryId, type Stage } from "./stage.ts";

export interface AppOptions {
  /** Without it, no webhooks are sent. */
  webhookUrl?: string;
  callbackUrl?: string;
  setupUrl?: string;
  name?: string;
  permissions?: Permissions;
  events?: string[];
}

/** Where there are several Apps, the controls act on the newest. */
export interface AppControls {
  createApp(options?: AppOptions): AppCredentials;
  install(account: string, repositories: RepositoryId[] | "all"): Promise<Installation>;
  /** The installation on an account, such as one made in the browser. */
  installation(account: string): Installation;
}

export function controlApps(stage: Stage): AppControls {
  const { world, send } = stage;
  return {
    createApp({ webhookUrl, callbackUrl, setupUrl, name, permissions, events } = {}) {
      const granted = permissions ?? ALL_PERMISSIONS;
      const manifest = manifestSchema.parse({
        name,
        url: world.url,
        hook_attributes: webhookUrl === undefined ? undefined : { url: webhookUrl },
        callback_urls: callbackUrl === undefined ? [] : [callbackUrl],
        setup_url: setupUrl,
        default_permissions: granted,
        default_events: events ?? eventsAllowedBy(granted),
      });
      return appCredentialsJson(world, registerApp(world, manifest));
    },
    async install(login, repositories) {
      const account = accountNamed(world, login);
      const chosen =
        repositories === "all" ? "all" : repositories.map((each) => recordOf(world, each));
      const { installation, notices } = installApp(world, newestApp(world), account, chosen);
      await send(notices);
      return controlInstallation(stage, installation);
    },
    installation(login) {
      const found = findInstallation(world, newestApp(world), accountNamed(world, login));
      if (!found) throw new Error(`The App is not installed on ${login}.`);
      return controlInstallation(stage, found);
    },
  };
}

function eventsAllowedBy(permissions: Permissions): string[] {
  return Object.entries(EVENT_PERMISSIONS)
    .filter(([, needed]) => needed === "metadata" || needed in permissions)
    .map(([event]) => event);
}
