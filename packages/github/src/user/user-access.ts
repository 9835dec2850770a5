import { nullOn } from "../errors.ts";
import { PER_PAGE, octokitClass } from "../octokit.ts";

export interface InstallationAccess {
  installationId: number;
  accountId: number;
  repositories: { id: number; role: "reader" | "writer" | "admin" }[];
}

/** The App's installations that a user can reach, and what the user may do in each repository. */
export async function readUserAccess(accessToken: string): Promise<InstallationAccess[]> {
  const Octokit = octokitClass();
  const octokit = new Octokit({ auth: accessToken });
  const access: InstallationAccess[] = [];
  for (const { id, account } of await octokit.paginate("GET /user/installations", {
    per_page: PER_PAGE,
  })) {
    if (!account || !("login" in account)) continue;
    const request = octokit.paginate("GET /user/installations/{installation_id}/repositories", {
      installation_id: id,
      per_page: PER_PAGE,
    });
    // A suspension, single sign-on or an address list shuts one account, and leaves the others.
    const repositories = (await nullOn([403, 404], request)) ?? [];
    access.push({
      installationId: Number(id),
      accountId: Number(account.id),
      repositories: repositories.map(({ id: repositoryId, permissions }) => ({
        id: Number(repositoryId),
        role: roleOf(permissions),
      })),
    });
  }
  return access;
}

function roleOf(permissions?: { admin: boolean; push: boolean }): "admin" | "writer" | "reader" {
  if (permissions?.admin) return "admin";
  return permissions?.push ? "writer" : "reader";
}
