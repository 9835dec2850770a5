import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../bootstrap/paths.mjs";

const { packages } = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8"));

/** Where Node finds `name` from the package at `path`, as a key of the lockfile. */
function locate(path, name) {
  const folders = path.split("/");
  for (let depth = folders.length; depth >= 0; depth -= 1) {
    const found = [...folders.slice(0, depth), "node_modules", name].join("/");
    if (packages[found]) return packages[found].link ? packages[found].resolved : found;
  }
}

// The images install with --omit=peer.
test.each([
  ["worker", ["workers/runner", "apps/cli"]],
  ["web", ["apps/web"]],
])("the %s image has every peer that its packages need", (_, workspaces) => {
  const installed = new Set(workspaces);
  for (const path of installed) {
    const { dependencies, optionalDependencies } = packages[path];
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const found = locate(path, name);
      if (found) installed.add(found);
    }
  }
  const missing = [...installed].flatMap((path) => {
    const { peerDependencies = {}, peerDependenciesMeta = {} } = packages[path];
    return Object.keys(peerDependencies)
      .filter((name) => !peerDependenciesMeta[name]?.optional && !installed.has(locate(path, name)))
      .map((name) => `${name}, for ${path}`);
  });
  expect(missing).toEqual([]);
});
