import { accountJson } from "../json/account.ts";
import { accountNamed, addAccount } from "../state/accounts.ts";
import { newestApp } from "../state/apps.ts";
import type { Account } from "../state/records.ts";
import { issueUserTokens, type UserTokens } from "../state/user-tokens.ts";
import type { Stage } from "./stage.ts";

export interface AccountControls {
  addUser(login: string): Account;
  /** Owners have admin rights on every repository of the organization. */
  addOrganization(login: string, options?: { owners?: string[] }): Account;
  userTokens(login: string): UserTokens;
  /** Ends the user's access tokens. The refresh tokens still work. */
  expireUserTokens(login: string): void;
  revokeAuthorization(login: string): Promise<void>;
}

export function controlAccounts({ world, send }: Stage): AccountControls {
  function grantsOf(login: string) {
    const user = accountNamed(world, login);
    return [...world.userGrants].filter((grant) => grant.user === user);
  }

  return {
    addUser: (login) => addAccount(world, login, "User"),
    addOrganization(login, { owners = [] } = {}) {
      const users = owners.map((owner) => accountNamed(world, owner));
      const organization = addAccount(world, login, "Organization");
      world.organizationOwners.set(organization, users);
      return organization;
    },
    userTokens: (login) => issueUserTokens(world, newestApp(world), accountNamed(world, login)),
    expireUserTokens(login) {
      for (const grant of grantsOf(login)) grant.expiresAt = 0;
    },
    async revokeAuthorization(login) {
      const app = newestApp(world);
      for (const grant of grantsOf(login)) {
        if (grant.app === app) world.userGrants.delete(grant);
      }
      const facts = { action: "revoked", sender: accountJson(world, accountNamed(world, login)) };
      await send([{ app, event: "github_app_authorization", facts }]);
    },
  };
}
