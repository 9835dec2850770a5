import { existsSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../checkout/fixtures/repositories.ts";
import { downloadCache } from "./download-cache.ts";

test("caches unused for two weeks are removed, apart from the one asked for", async () => {
  const dataDir = temporaryFolder();
  const caches = {
    wanted: await downloadCache(dataDir, "one", "main"),
    oldBranch: await downloadCache(dataDir, "one", "feature/old"),
    oldRepository: await downloadCache(dataDir, "two", "main"),
    recent: await downloadCache(dataDir, "three", "main"),
  };
  for (const [name, folder] of Object.entries(caches)) {
    writeFileSync(join(folder, "package"), "");
    const lastUse = new Date(Date.now() - (name === "recent" ? 13 : 15) * 86_400_000);
    for (const path of [folder, dirname(folder)]) utimesSync(path, lastUse, lastUse);
  }

  await downloadCache(dataDir, "one", "main");
  const kept = Object.values(caches).filter((folder) => existsSync(join(folder, "package")));
  expect(kept).toEqual([caches.wanted, caches.recent]);
});

test("a repository keeps only the ten caches that it used last", async () => {
  const dataDir = temporaryFolder();
  const caches = [];
  for (let number = 0; number < 12; number += 1) {
    caches.push(await downloadCache(dataDir, "one", `pull ${number}`));
    const lastUse = new Date(Date.now() - (60 - number) * 60_000);
    utimesSync(caches.at(-1), lastUse, lastUse);
  }
  expect(caches.filter(existsSync)).toEqual(caches.slice(2));
});
