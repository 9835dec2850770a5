import { z } from "zod";
import { octokitClass } from "../octokit.ts";
import { githubUrls } from "../urls.ts";

export const appCredentials = z.object({
  id: z.int(),
  name: z.string(),
  html_url: z.string(),
  pem: z.string(),
  webhook_secret: z.string(),
  client_id: z.string(),
  client_secret: z.string(),
});
export type AppCredentials = z.infer<typeof appCredentials>;

/** A permission added later waits on every owner, so writing contents and issues is asked for now. */
const PERMISSIONS = {
  checks: "write",
  contents: "write",
  issues: "write",
  merge_queues: "read",
  metadata: "read",
  pull_requests: "write",
};

/** Every App also gets those about its installations and its users' authorizations. */
const EVENTS = [
  "check_run",
  "check_suite",
  "merge_group",
  "pull_request",
  "pull_request_review",
  "push",
  "release",
  "repository",
];

export interface AppRegistration {
  serviceUrl: string;
  /** The organization that will own the App. Without one, the person who registers it. */
  organization?: string | undefined;
  /** Whether accounts other than its owner may install it. */
  isPublic: boolean;
  state: string;
}

/** A form for a browser to post. GitHub asks for the App's name, and comes back with a code. */
export function manifestForm(registration: AppRegistration): { action: string; manifest: string } {
  const { serviceUrl, organization, isPublic, state } = registration;
  const owner = organization ? `/organizations/${encodeURIComponent(organization)}` : "";
  return {
    action: `${githubUrls().web}${owner}/settings/apps/new?state=${encodeURIComponent(state)}`,
    manifest: JSON.stringify({
      name: "Proctor",
      description: "Plants faults in your code, and names those that no test notices.",
      url: serviceUrl,
      hook_attributes: { url: `${serviceUrl}/api/github/webhook` },
      redirect_url: `${serviceUrl}/setup/created`,
      callback_urls: [`${serviceUrl}/api/auth/callback/github`],
      setup_url: `${serviceUrl}/installed`,
      setup_on_update: true,
      public: isPublic,
      default_permissions: PERMISSIONS,
      default_events: EVENTS,
    }),
  };
}

/** The code works once, within an hour. */
export async function convertManifest(code: string): Promise<AppCredentials> {
  const Octokit = octokitClass();
  const { data } = await new Octokit().request("POST /app-manifests/{code}/conversions", { code });
  return appCredentials.parse(data);
}
