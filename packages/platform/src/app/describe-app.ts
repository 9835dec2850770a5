import { githubUrls } from "@proctor/github";
import { readApp } from "./stored-app.ts";

export interface AppDescription {
  name: string;
  /** Where a person installs it and chooses repositories. */
  installUrl: string;
}

/** Null until the App has been created. */
export async function describeApp(): Promise<AppDescription | null> {
  const app = (await readApp())?.credentials;
  return app ? { name: app.name, installUrl: `${app.html_url}/installations/new` } : null;
}

/** What signing in with GitHub needs. It holds a secret, and is for the server alone. */
export async function oauthSettings(): Promise<{
  clientId: string;
  clientSecret: string;
  webUrl: string;
  apiUrl: string;
} | null> {
  const app = (await readApp())?.credentials;
  if (!app) return null;
  const { web: webUrl, api: apiUrl } = githubUrls();
  return { clientId: app.client_id, clientSecret: app.client_secret, webUrl, apiUrl };
}
