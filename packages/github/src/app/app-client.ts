import { App } from "@octokit/app";
import { nullOn } from "../errors.ts";
import { PER_PAGE, octokitClass, type Octokit } from "../octokit.ts";
import type { AppCredentials } from "./manifest.ts";

export interface Installation {
  id: number;
  account: { id: number; login: string };
  suspended: boolean;
  /** Its page on GitHub. */
  url: string;
}

/** Acts as the App in one installation. */
export interface InstallationClient {
  appId: number;
  octokit: Octokit;
}

export interface AppClient {
  listInstallationIds(): Promise<number[]>;
  /** Null once it is deleted, and for an enterprise's, which holds no repositories. */
  getInstallation(id: number): Promise<Installation | null>;
  /** Does nothing where the installation is gone already. */
  uninstall(id: number): Promise<void>;
  inInstallation(id: number): Promise<InstallationClient>;
  /** Reads one repository's contents and nothing else, for an hour. */
  checkoutToken(installationId: number, repositoryId: number): Promise<string>;
}

/** It keeps installations' tokens until they expire, so make one and keep it. */
export function appClient({ id: appId, pem }: AppCredentials): AppClient {
  const app = new App({ appId, privateKey: pem, Octokit: octokitClass() });
  const { octokit } = app;
  return {
    async listInstallationIds() {
      const all = await octokit.paginate("GET /app/installations", { per_page: PER_PAGE });
      return all.map(({ id }) => Number(id));
    },
    async getInstallation(id) {
      const request = octokit.request("GET /app/installations/{installation_id}", {
        installation_id: id,
      });
      const data = (await nullOn([404], request))?.data;
      if (!data?.account || !("login" in data.account)) return null;
      const account = { id: Number(data.account.id), login: data.account.login };
      return { id, account, suspended: Boolean(data.suspended_at), url: data.html_url };
    },
    async uninstall(id) {
      const route = "DELETE /app/installations/{installation_id}";
      await nullOn([404], octokit.request(route, { installation_id: id }));
    },
    inInstallation: async (id) => ({ appId, octokit: await app.getInstallationOctokit(id) }),
    async checkoutToken(installationId, repositoryId) {
      const { data } = await octokit.request(
        "POST /app/installations/{installation_id}/access_tokens",
        {
          installation_id: installationId,
          repository_ids: [repositoryId],
          permissions: { contents: "read" },
        },
      );
      return data.token;
    },
  };
}
