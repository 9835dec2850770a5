import { generateKeyPairSync } from "node:crypto";
import { addAccount } from "./accounts.ts";
import type { Manifest } from "./manifest.ts";
import type { AppRecord } from "./records.ts";
import { randomHex, type World } from "./world.ts";

export function registerApp(world: World, manifest: Manifest): AppRecord {
  const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const slug = freeSlug(world, manifest.name);
  const hook = manifest.hook_attributes;
  const app: AppRecord = {
    id: world.nextId(),
    slug,
    name: manifest.name,
    bot: addAccount(world, `${slug}[bot]`, "Bot"),
    pem: privateKey.export({ type: "pkcs1", format: "pem" }).toString(),
    publicKey,
    clientId: `Iv23${randomHex(16)}`,
    clientSecret: randomHex(40),
    webhookSecret: randomHex(40),
    webhookUrl: hook?.active ? hook.url : undefined,
    callbackUrls: manifest.callback_urls,
    setupUrl: manifest.setup_url,
    setupOnUpdate: manifest.setup_on_update,
    permissions: { ...manifest.default_permissions, metadata: "read" },
    events: manifest.default_events,
  };
  world.apps.push(app);
  return app;
}

export function newestApp(world: World): AppRecord {
  const app = world.apps.at(-1);
  if (!app) throw new Error("There is no App yet. Call createApp, or submit a manifest, first.");
  return app;
}

function freeSlug(world: World, name: string): string {
  const slug = (name.toLowerCase().match(/[a-z0-9]+/g) ?? ["app"]).join("-");
  return world.apps.some((app) => app.slug === slug) ? `${slug}-${world.apps.length + 1}` : slug;
}
