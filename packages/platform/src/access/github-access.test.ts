import { afterAll, beforeAll, expect, test } from "vitest";
import { createApp } from "../app/create-app.ts";
import { WrongKeyError, seal, unseal } from "../app/sealing.ts";
import { signedInUser } from "../people/signed-in-user.ts";
import { listRepositories } from "../repositories/list-repositories.ts";
import { GitHubScene } from "../testing/github-scene.ts";
import { ForbiddenError, NotFoundError } from "./errors.ts";
import { refreshAccess } from "./refresh-access.ts";
import { withAccess } from "./with-access.ts";

let scene;
beforeAll(async () => {
  scene = await GitHubScene.start({ maxPageSize: 2 });
});
afterAll(() => scene.stop());

const SIGNED_OUT = { userId: null };
const roleOf = async (viewer, repository, needed = "reader") => {
  const target = { kind: "repository", id: await scene.idOf(repository) };
  return withAccess(viewer, needed, target, async (_tx, { role }) => role);
};
const fiveMinutesPass = () =>
  scene.services.sql(`
    UPDATE users SET access_checked_at = access_checked_at - interval '5 minutes';
    UPDATE repositories SET confirmed_at = confirmed_at - interval '5 minutes'`);

test.each([
  ["read", "reader", "writer"],
  ["write", "writer", "admin"],
])("whom GitHub lets %s is a %s, and no %s", async (permission, role, higher) => {
  const { repository } = await scene.installedTeam();
  const login = scene.user();
  await repository.grant(login, permission);
  const viewer = await scene.signIn(login);
  expect(await roleOf(viewer, repository, role)).toBe(role);
  await expect(roleOf(viewer, repository, higher)).rejects.toThrow(ForbiddenError);
});

test("a person sees exactly the repositories that GitHub lets them read", async () => {
  const { org, owner } = await scene.team();
  const login = scene.user();
  const hidden = await scene.repository(org, "hidden");
  for (const name of ["a", "b", "c"])
    await (await scene.repository(org, name)).grant(login, "read");
  await scene.github.install(org, "all");
  await scene.settle();

  const viewer = await scene.signIn(login);
  const [{ organizationId }] = await scene.runs(hidden);
  const names = (await listRepositories(viewer, organizationId)).map(({ name }) => name);
  expect(names.sort()).toEqual([`${org}/a`, `${org}/b`, `${org}/c`]);
  await expect(roleOf(viewer, hidden)).rejects.toThrow(NotFoundError);
  expect(await roleOf(await scene.signIn(owner), hidden)).toBe("admin");
});

test("lost access ends within five minutes, and an outage does not lengthen them", async () => {
  const { repository } = await scene.installedTeam();
  const login = scene.user();
  await repository.grant(login, "write");
  const viewer = await scene.signIn(login);
  await roleOf(viewer, repository);

  await repository.grant(login, null);
  await fiveMinutesPass();
  scene.github.failNext({ path: /^\/user\/installations/, status: 503 });
  await expect(roleOf(viewer, repository)).rejects.toMatchObject({ status: 503 });
  await expect(roleOf(viewer, repository)).rejects.toThrow(NotFoundError);
});

test.each([
  ["at once", () => scene.settle()],
  ["within five minutes when the webhook is lost", fiveMinutesPass],
])("a repository that is made private closes to visitors %s", async (_when, wait) => {
  const { repository } = await scene.installedTeam();
  await expect(roleOf(SIGNED_OUT, repository)).rejects.toThrow(NotFoundError);
  await repository.setPrivate(false);
  await scene.settle();
  expect(await roleOf(SIGNED_OUT, repository)).toBe("reader");
  await expect(roleOf(SIGNED_OUT, repository, "writer")).rejects.toThrow(ForbiddenError);

  await repository.setPrivate(true);
  await wait();
  await expect(roleOf(SIGNED_OUT, repository)).rejects.toThrow(NotFoundError);
});

test("an expired token is refreshed once, however many ask at the same time", async () => {
  const { owner, repository } = await scene.installedTeam();
  const viewer = await scene.signIn(owner);
  scene.github.expireUserTokens(owner);
  const asked = scene.github.requests.length;
  await Promise.all([1, 2, 3].map(() => refreshAccess(viewer.userId)));
  const refreshes = scene.github.requests.slice(asked).filter(({ path }) => path.includes("oauth"));
  expect(refreshes).toHaveLength(1);
  expect(await roleOf(viewer, repository)).toBe("admin");
});

test("revoking the App ends a session at once, but not one begun since", async () => {
  const { owner } = await scene.installedTeam();
  const { userId } = await scene.signIn(owner);
  expect(await signedInUser(userId)).toMatchObject({ name: owner });
  await scene.github.revokeAuthorization(owner);
  await scene.settle();
  expect(await signedInUser(userId)).toBeNull();

  await scene.signIn(owner);
  await scene.github.revokeAuthorization(owner);
  await scene.signIn(owner);
  await scene.settle();
  expect(await signedInUser(userId)).toMatchObject({ name: owner });
});

test("no token or key is readable in the database, and a sealed value opens only for its purpose", async () => {
  await scene.signIn(scene.user());
  const rows = await scene.services.sql(
    "SELECT github_tokens AS text FROM users UNION SELECT credentials FROM github_app",
  );
  const decoded = rows.flatMap(({ text }) => (text ?? "").split("."));
  expect(decoded.length).toBeGreaterThan(5);
  for (const part of decoded) {
    expect(Buffer.from(part, "base64url").toString()).not.toMatch(/accessToken|PRIVATE KEY/);
  }
  const sealed = await seal("one", { a: 1 });
  expect(await unseal("one", sealed)).toEqual({ a: 1 });
  await expect(unseal("another", sealed)).rejects.toThrow(WrongKeyError);
});

test("only whoever runs the service may create the App", async () => {
  const viewer = await scene.signIn(scene.user());
  await expect(createApp(viewer, { code: "a", state: "b" })).rejects.toThrow(NotFoundError);
});
