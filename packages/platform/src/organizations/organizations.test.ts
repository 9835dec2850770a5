import { afterAll, beforeAll, expect, test } from "vitest";
import { NotFoundError, describeRepository, getOrganization, listOrganizations } from "../index.ts";
import { GitHubScene } from "../testing/github-scene.ts";

let scene;
beforeAll(async () => {
  scene = await GitHubScene.start();
});
afterAll(() => scene.stop());

test("a member's organization lists the repositories that they may read, and nobody else's", async () => {
  const { org, repository } = await scene.team();
  const login = scene.user();
  await repository.grant(login, "read");
  await (await scene.repository(org, "api_v2")).grant(login, "write");
  await scene.repository(org, "hidden");
  await scene.github.install(org, "all");
  await scene.settle();
  const stranger = await scene.signIn((await scene.installedTeam()).owner);
  const viewer = await scene.signIn(login);

  const organizations = await listOrganizations(viewer);
  expect(organizations).toMatchObject([{ name: org, installation: { state: "active" } }]);
  const [{ id }] = organizations;
  const names = async (view) =>
    (await getOrganization(viewer, id, view)).repositories.items.map(({ name }) => name);
  expect(await names()).toEqual([`${org}/api_v2`, `${org}/shop`]);
  expect(await names({ search: "_", page: 9 })).toEqual([`${org}/api_v2`]);
  expect(await describeRepository(viewer, await scene.idOf(repository))).toMatchObject({
    role: "reader",
    organization: { id },
  });
  await expect(getOrganization(stranger, id)).rejects.toThrow(NotFoundError);
});
