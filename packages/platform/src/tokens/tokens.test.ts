import { afterAll, beforeAll, expect, test, vi } from "vitest";
import * as platform from "../index.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { seedMember, seedOrganization } from "../testing/seed.ts";
import { readTables } from "../testing/tables.ts";

let scene;
beforeAll(async () => {
  scene = await GitHubScene.start();
  vi.stubEnv("PROCTOR_LOCAL_SECRET", "set");
});
afterAll(() => scene.stop());

const make = (viewer, organizationId, more) =>
  platform.createToken(viewer, organizationId, {
    name: "ci",
    scopes: ["read", "run"],
    repositoryId: null,
    expiresAt: null,
    ...more,
  });

async function team() {
  const installed = await scene.installedTeam();
  const [{ organizationId, repositoryId }] = await scene.runs(installed.repository);
  return { ...installed, organizationId, repositoryId };
}

test("a token is stored hashed, and its owner or an admin, and nobody else, sees and revokes it", async () => {
  const admin = await seedOrganization();
  const { organizationId } = admin;
  const owner = await seedMember(organizationId, "reader");
  const colleague = await seedMember(organizationId, "writer");
  for (const revoker of [owner, admin]) {
    const secret = await make(owner, organizationId);
    const { token, viewer } = await platform.authenticateToken(secret);
    expect(JSON.stringify(await readTables(scene.services, organizationId))).not.toContain(secret);
    await expect(make(viewer, organizationId)).rejects.toThrow(platform.ForbiddenError);
    expect((await platform.listTokens(colleague, organizationId)).tokens).toEqual([]);
    expect((await platform.listTokens(revoker, organizationId)).tokens).toMatchObject([
      { id: token.id, usedAt: expect.any(Date) },
    ]);
    for (const other of [colleague, await seedOrganization(), { userId: null }])
      await expect(platform.revokeToken(other, organizationId, token.id)).rejects.toThrow(
        "Not found",
      );
    await platform.revokeToken(revoker, organizationId, token.id);
    expect(await platform.authenticateToken(secret)).toBeNull();
  }
  const { events } = await platform.listEvents(admin, organizationId);
  expect(events.items.slice(0, 2)).toMatchObject([
    { actor: "admin", action: "token.revoked", subject: "ci of reader, to read, run, with no end" },
    { actor: "reader", action: "token.created" },
  ]);
});

test("it ends with its date, and a local user's with local sign-in", async () => {
  const admin = await seedOrganization();
  const expired = await make(admin, admin.organizationId, { expiresAt: new Date() });
  expect(await platform.authenticateToken(expired)).toBeNull();
  const secret = await make(admin, admin.organizationId);
  vi.stubEnv("PROCTOR_LOCAL_SECRET", "");
  expect(await platform.authenticateToken(secret)).toBeNull();
  vi.stubEnv("PROCTOR_LOCAL_SECRET", "set");
  expect(await platform.authenticateToken(secret)).not.toBeNull();
});

test("it follows its owner's role on GitHub, and does not come back with them", async () => {
  const { repository, repositoryId, organizationId } = await team();
  const login = scene.user();
  await repository.grant(login, "write");
  const secret = await make(await scene.signIn(login), organizationId);
  async function asGranted(role) {
    await repository.grant(login, role);
    await scene.services.sql("UPDATE users SET access_checked_at = NULL");
    return platform.authenticateToken(secret);
  }
  const start = ({ viewer }) => platform.startRun(viewer, { repositoryId });
  expect(await start(await asGranted("write"))).toMatchObject({ repositoryId });
  await expect(start(await asGranted("read"))).rejects.toThrow(platform.ForbiddenError);
  expect(await asGranted(null)).toBeNull();
  expect(await asGranted("write")).toBeNull();
});

test("it reaches only its own organization, or its one repository, though its owner reaches more", async () => {
  const [ours, theirs] = [await team(), await team()];
  const second = await scene.repository(ours.org, "second");
  await ours.installation.add(second);
  await theirs.repository.grant(ours.owner, "admin");
  await scene.settle();
  const owner = await scene.signIn(ours.owner);
  const all = [ours.repositoryId, await scene.idOf(second), theirs.repositoryId];
  const reach = (viewer) =>
    Promise.all(all.map((id) => platform.getTrends(viewer, id).then(Boolean, () => false)));
  const bearerOf = async (repositoryId) =>
    (await platform.authenticateToken(await make(owner, ours.organizationId, { repositoryId })))
      .viewer;

  expect(await reach(owner)).toEqual([true, true, true]);
  expect(await reach(await bearerOf(null))).toEqual([true, true, false]);
  const narrow = await bearerOf(ours.repositoryId);
  expect(await reach(narrow)).toEqual([true, false, false]);
  const find = ({ organizationId }) =>
    platform.findRepositories(narrow, organizationId, { limit: 9 });
  expect(await find(ours)).toMatchObject([{ id: ours.repositoryId }]);
  await expect(find(theirs)).rejects.toThrow(platform.NotFoundError);
  await expect(bearerOf(theirs.repositoryId)).rejects.toThrow(platform.NotFoundError);
});
