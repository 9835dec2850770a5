import { withTenant } from "@proctor/db";
import { appClient, appCredentials, type AppClient, type AppCredentials } from "@proctor/github";
import { found } from "../access/errors.ts";
import { seal, unseal } from "./sealing.ts";

export interface StoredApp {
  credentials: AppCredentials;
  client: AppClient;
}

const PURPOSE = "github app";
const RECENT_MS = 10_000;
let opened: { sealed: string; app: StoredApp } | undefined;
let readAt = 0;

/** Null until whoever runs the service has created the App. */
export async function readApp(): Promise<StoredApp | null> {
  const row = await withTenant(null, (tx) => tx.gitHubApp.findFirst());
  if (!row) return null;
  if (opened?.sealed !== row.credentials) {
    const credentials = appCredentials.parse(await unseal(PURPOSE, row.credentials));
    opened = { sealed: row.credentials, app: { credentials, client: appClient(credentials) } };
  }
  readAt = Date.now();
  return opened.app;
}

/** The App as it was read moments ago, which spares a busy route a query. Null if it was not. */
export function recentApp(): StoredApp | null {
  return (Date.now() - readAt < RECENT_MS && opened?.app) || null;
}

export async function requireApp(): Promise<StoredApp> {
  return found(await readApp());
}

/** A token can be revoked before it expires, as by a suspension. The next call makes new ones. */
export function forgetInstallationTokens(): void {
  opened = undefined;
}

/** Returns false, and changes nothing, when there is an App already. */
export async function storeApp(credentials: AppCredentials): Promise<boolean> {
  const data = { credentials: await seal(PURPOSE, credentials) };
  const { count } = await withTenant(null, (tx) =>
    tx.gitHubApp.createMany({ data, skipDuplicates: true }),
  );
  return count === 1;
}
