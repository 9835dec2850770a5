import { requireActive, requireUser, wrongCaller } from "../http/identify.ts";
import { paged } from "../http/paged.ts";
import { orNotFound } from "../http/refusal.ts";
import { type Call, route } from "../http/route.ts";
import { accountJson } from "../json/account.ts";
import { installationJson } from "../json/installation.ts";
import { repositoryJson, roleJson } from "../json/repository.ts";
import { ownersOf } from "../state/accounts.ts";
import type { InstallationRecord } from "../state/records.ts";
import { roleOf } from "../state/repositories.ts";

export const userRoutes = [
  route("GET", "/user", (call) => {
    const { user } = requireUser(call);
    return Response.json({ ...accountJson(call.world, user), name: null, email: null });
  }),
  route("GET", "/user/emails", (call) => {
    const { user, app } = requireUser(call);
    if (app.permissions.emails === undefined) throw wrongCaller({ kind: "user" });
    const email = `${user.login}@example.com`;
    return paged(call, [{ email, primary: true, verified: true, visibility: "private" }]);
  }),
  route("GET", "/user/installations", (call) => {
    const all = installationsOfUser(call).map((each) => installationJson(call.world, each));
    return paged(call, all, "installations");
  }),
  route("GET", "/user/installations/:id/repositories", (call) => {
    const { user } = requireUser(call);
    const wanted = Number(call.param("id"));
    const installation = orNotFound(installationsOfUser(call).find(({ id }) => id === wanted));
    requireActive(installation);
    const all = [...installation.repositories].flatMap((repository) => {
      const role = roleOf(call.world, repository, user);
      if (!role) return [];
      return [{ ...repositoryJson(call.world, repository), permissions: roleJson(role) }];
    });
    return paged(call, all, "repositories");
  }),
];

function installationsOfUser(call: Call): InstallationRecord[] {
  const { world } = call;
  const { user, app } = requireUser(call);
  const isReached = ({ account, repositories }: InstallationRecord) =>
    ownersOf(world, account).includes(user) ||
    [...repositories].some((repository) => roleOf(world, repository, user));
  return [...world.installations].filter((each) => each.app === app && isReached(each));
}
