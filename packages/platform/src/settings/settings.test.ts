import { afterAll, beforeAll, expect, test } from "vitest";
import { ForbiddenError, InvalidInputError, getSettings, saveSettings } from "../index.ts";
import { seedHistory } from "../testing/seed-history.ts";
import { seedMember, seedOrganization } from "../testing/seed.ts";
import { startTestServices } from "../testing/test-services.ts";

let services;
beforeAll(async () => {
  services = await startTestServices();
});
afterAll(() => services.stop());

const SETTINGS = { automatic: false, scoresDrafts: true, comments: false, branchPatterns: [] };

test("an admin saves settings, and a writer can neither read nor save them", async () => {
  const admin = await seedOrganization();
  const { repositoryId } = await seedHistory(admin, [{}]);
  const branchPatterns = [" release/*\r", "", "release/*", "next"];
  await saveSettings(admin, repositoryId, { ...SETTINGS, branchPatterns });
  expect(await getSettings(admin, repositoryId)).toMatchObject({
    ...SETTINGS,
    branchPatterns: ["release/*", "next"],
  });

  const writer = await seedMember(admin.organizationId, "writer");
  await expect(getSettings(writer, repositoryId)).rejects.toThrow(ForbiddenError);
  await expect(saveSettings(writer, repositoryId, SETTINGS)).rejects.toThrow(ForbiddenError);
});

test.each(["!main", "(a+)+", "two words", "*a*a*a*a", "a".repeat(101)])(
  "%j is refused as a branch pattern, and nothing is saved",
  async (pattern) => {
    const admin = await seedOrganization();
    const { repositoryId } = await seedHistory(admin, [{}]);
    const saving = saveSettings(admin, repositoryId, { ...SETTINGS, branchPatterns: [pattern] });
    await expect(saving).rejects.toThrow(InvalidInputError);
    expect((await getSettings(admin, repositoryId)).automatic).toBe(true);
  },
);
