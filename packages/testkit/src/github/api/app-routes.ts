import { z } from "zod";
import { uninstallApp } from "../changes/installations.ts";
import { repositoriesOf } from "../http/authorize.ts";
import { requireActive, requireApp, requireInstallation } from "../http/identify.ts";
import { paged } from "../http/paged.ts";
import { orNotFound, Refusal } from "../http/refusal.ts";
import { type Call, readJson, route } from "../http/route.ts";
import { appCredentialsJson, appJson } from "../json/app.ts";
import { installationJson } from "../json/installation.ts";
import { repositoryJson } from "../json/repository.ts";
import { reaches } from "../state/permissions.ts";
import type { InstallationRecord, InstallationToken } from "../state/records.ts";
import { randomHex, timestamp } from "../state/world.ts";

const TOKEN_LIFE_MS = 60 * 60 * 1000;

const tokenRequest = z.object({
  repository_ids: z.array(z.int()).max(500).default([]),
  repositories: z.array(z.string()).max(500).default([]),
  permissions: z.record(z.string(), z.enum(["read", "write", "admin"])).default({}),
});

export const appRoutes = [
  route("POST", "/app-manifests/:code/conversions", ({ world, param }) => {
    const app = orNotFound(world.manifestCodes.get(param("code")));
    world.manifestCodes.delete(param("code"));
    return Response.json(appCredentialsJson(world, app), { status: 201 });
  }),
  route("GET", "/app", (call) => Response.json(appJson(call.world, requireApp(call)))),
  route("GET", "/app/installations", (call) => {
    const all = ownInstallations(call).map((each) => installationJson(call.world, each));
    return paged(call, all);
  }),
  route("GET", "/app/installations/:id", (call) =>
    Response.json(installationJson(call.world, namedInstallation(call))),
  ),
  route("DELETE", "/app/installations/:id", async (call) => {
    await call.send(uninstallApp(call.world, namedInstallation(call)));
    return new Response(null, { status: 204 });
  }),
  route("POST", "/app/installations/:id/access_tokens", createToken),
  route("GET", "/installation/repositories", (call) => {
    const reached = repositoriesOf(requireInstallation(call));
    const all = reached.map((each) => repositoryJson(call.world, each));
    return paged(call, all, "repositories");
  }),
];

function ownInstallations(call: Call): InstallationRecord[] {
  const app = requireApp(call);
  return [...call.world.installations].filter((installation) => installation.app === app);
}

function namedInstallation(call: Call): InstallationRecord {
  return orNotFound(ownInstallations(call).find(({ id }) => id === Number(call.param("id"))));
}

async function createToken(call: Call): Promise<Response> {
  const installation = namedInstallation(call);
  requireActive(installation);
  const token = narrowedToken(installation, await readJson(call, tokenRequest));
  // The newer form of token: long, with dots and dashes that a redaction pattern must allow for.
  const parts = [randomHex(36), randomHex(380), `${randomHex(42)}-${randomHex(42)}`];
  const secret = `ghs_${installation.app.id}_${parts.join(".")}`;
  call.world.installationTokens.set(secret, token);
  const narrowedTo = token.repositoryIds && repositoriesOf(token);
  const body = {
    token: secret,
    expires_at: timestamp(token.expiresAt),
    permissions: token.permissions,
    repository_selection: narrowedTo ? "selected" : installation.selection,
    repositories: narrowedTo?.map((each) => repositoryJson(call.world, each)),
  };
  return Response.json(body, { status: 201 });
}

function narrowedToken(
  installation: InstallationRecord,
  asked: z.infer<typeof tokenRequest>,
): InstallationToken {
  const granted = installation.app.permissions;
  const permissions = Object.entries(asked.permissions);
  if (permissions.some(([name, level]) => !reaches(granted[name], level))) {
    throw new Refusal(422, "The permissions requested are not granted to this installation.");
  }
  const ids = [...asked.repository_ids, ...asked.repositories].map((wanted) => {
    const all = [...installation.repositories];
    const found = all.find(({ id, name }) => id === wanted || name === wanted);
    if (found) return found.id;
    throw new Refusal(
      422,
      "There is at least one repository that does not exist or is not accessible to the parent installation.",
    );
  });
  return {
    installation,
    permissions: permissions.length > 0 ? { ...asked.permissions, metadata: "read" } : granted,
    repositoryIds: ids.length > 0 ? ids : undefined,
    expiresAt: Date.now() + TOKEN_LIFE_MS,
  };
}
