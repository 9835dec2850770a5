import { existsSync, globSync, mkdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { temporaryFolder } from "../../checkout/fixtures/repositories.ts";
import { findCache, saveCache, trimDependencyCaches } from "./cache-store.ts";

const DAY_MS = 86_400_000;

function openStore(cacheBytes = 10_000) {
  const store = { dataDir: temporaryFolder(), cacheBytes };
  let saved = 0;
  return {
    store,
    /** Each is used later than the one before, and holds its label. */
    save: async (
      label,
      { repositoryId = "one", owner = label, key = "k", bytes = 10, daysAgo = 1 } = {},
    ) => {
      await saveCache(store, { repositoryId, owner }, key, Readable.from([label.padEnd(bytes)]));
      const { path } = await findCache(store, { repositoryId, owner }, key);
      const usedAt = new Date(Date.now() - daysAgo * DAY_MS + (saved += 1) * 60_000);
      utimesSync(path, usedAt, usedAt);
    },
    find: async (owner, key) => {
      const found = await findCache(
        store,
        { repositoryId: "one", owner, defaultBranch: "main" },
        key,
      );
      return [readFileSync(found.path, "utf8").trim(), found.isCurrent];
    },
    kept: () =>
      globSync(join(store.dataDir, "cache/*/*"))
        .map((path) => readFileSync(path, "utf8").trim())
        .sort(),
  };
}

test("the same key comes before the same branch, and any cache before none", async () => {
  const { save, find } = openStore();
  await save("main", { key: "old lock" });
  await save("feature", { key: "new lock" });
  expect(await find("feature", "old lock")).toEqual(["main", true]);
  expect(await find("feature", "third lock")).toEqual(["feature", false]);
  expect(await find("main", "new lock")).toEqual(["main", false]);
});

test("a cache is saved again after a week, however often it is used", async () => {
  const { save, find } = openStore();
  await save("main");
  vi.setSystemTime(Date.now() + 8 * DAY_MS);
  onTestFinished(() => void vi.useRealTimers());
  expect(await find("main", "k")).toEqual(["main", false]);
});

test("caches unused for two weeks go, and so do the folders of earlier releases", async () => {
  const { store, save, kept } = openStore();
  await save("recent", { daysAgo: 13 });
  await save("old", { repositoryId: "two", daysAgo: 15 });
  const folder = join(store.dataDir, "cache", "one-abc", "main-abc");
  mkdirSync(folder, { recursive: true });
  utimesSync(folder, 0, 0);
  await trimDependencyCaches(store);
  expect([existsSync(folder), kept()]).toEqual([false, ["recent"]]);
});

test("a repository keeps only the ten that it used last", async () => {
  const { save, kept } = openStore();
  for (const label of "abcdefghijkl") await save(label);
  expect(kept().join("")).toBe("cdefghijkl");
});

test("a repository gets a fifth of the machine's cap, and the machine no more than the cap", async () => {
  const { save, kept } = openStore(1000);
  for (const label of "abc") await save(label, { bytes: 100 });
  expect(kept().join("")).toBe("bc");
  for (const label of "vwxyz") await save(label, { repositoryId: label, bytes: 180 });
  expect(kept().join("")).toBe("cvwxyz");
});

test("commits' installs never push a dependency cache out", async () => {
  const { store, save, kept } = openStore();
  await save("main");
  for (const owner of "abcdefghijkl")
    await saveCache(
      store,
      { repositoryId: "one", owner, isSpare: true },
      "k",
      Readable.from([owner]),
    );
  expect(kept()).toHaveLength(10);
  expect(kept()).toContain("main");
});
