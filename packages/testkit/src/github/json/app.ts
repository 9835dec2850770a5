import type { AppRecord } from "../state/records.ts";
import type { World } from "../state/world.ts";

export type AppCredentials = ReturnType<typeof appCredentialsJson>;

export function appJson(world: World, app: AppRecord) {
  return {
    id: app.id,
    slug: app.slug,
    name: app.name,
    client_id: app.clientId,
    html_url: `${world.url}/apps/${app.slug}`,
    permissions: app.permissions,
    events: app.events,
  };
}

export function appCredentialsJson(world: World, app: AppRecord) {
  return {
    ...appJson(world, app),
    pem: app.pem,
    webhook_secret: app.webhookSecret,
    client_secret: app.clientSecret,
  };
}
