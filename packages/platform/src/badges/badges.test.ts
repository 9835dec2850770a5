import { afterAll, beforeAll, expect, test } from "vitest";
import { ForbiddenError, NotFoundError, readBadge, replaceBadgeToken } from "../index.ts";
import { seedHistory } from "../testing/seed-history.ts";
import { seedMember, seedOrganization } from "../testing/seed.ts";
import { startTestServices } from "../testing/test-services.ts";

let services;
beforeAll(async () => {
  services = await startTestServices();
});
afterAll(() => services.stop());

async function scored() {
  const admin = await seedOrganization();
  const { repositoryId } = await seedHistory(admin, [{ "a.py": { f: "Killed", g: "Survived" } }]);
  return { admin, repositoryId };
}

test("a private repository's badge opens with its own latest token and nothing else", async () => {
  const [{ admin, repositoryId }, other] = [await scored(), await scored()];
  await expect(readBadge(repositoryId, "")).rejects.toThrow(NotFoundError);
  const old = await replaceBadgeToken(admin, repositoryId);
  const token = await replaceBadgeToken(admin, repositoryId);
  expect(await readBadge(repositoryId, token)).toEqual({ score: 50 });
  for (const wrong of [null, old, await replaceBadgeToken(other.admin, other.repositoryId)]) {
    await expect(readBadge(repositoryId, wrong)).rejects.toThrow(NotFoundError);
  }
  await expect(readBadge("no id", token)).rejects.toThrow(NotFoundError);

  await services.sql("UPDATE repositories SET removed_at = now() WHERE id = $1", [repositoryId]);
  await expect(readBadge(repositoryId, token)).rejects.toThrow(NotFoundError);
});

test("a public repository's badge is open, and shows its default branch", async () => {
  const { admin, repositoryId } = await scored();
  await seedHistory(admin, [{ "a.py": { f: "Killed" } }], { branch: "release" });
  await services.sql(
    "UPDATE repositories SET is_public = true, confirmed_at = now(), default_branch = 'main' WHERE id = $1",
    [repositoryId],
  );
  expect(await readBadge(repositoryId, null)).toEqual({ score: 50 });
});

test("only an admin replaces the token", async () => {
  const { admin, repositoryId } = await scored();
  const writer = await seedMember(admin.organizationId, "writer");
  await expect(replaceBadgeToken(writer, repositoryId)).rejects.toThrow(ForbiddenError);
});
