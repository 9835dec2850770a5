import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join, relative } from "node:path";
import type { Mount } from "@proctor/sandbox";

const own = createRequire(import.meta.url);
const MANIFEST = own.resolve("@proctor/cli/package.json");
const DIST = join(dirname(MANIFEST), "dist");
/** A checkout, or the package that was packed from one. */
export const PROCTOR_ROOT = join(dirname(MANIFEST), "../..");

/** Only a checkout has one. */
export const TOOLCHAIN = join(PROCTOR_ROOT, ".tools/env");
/** Where bubblewrap is looked for. */
export const SANDBOX_PATH = [join(TOOLCHAIN, "bin"), process.env.PATH].join(delimiter);
export const CLI_PROGRAM = join(DIST, "proctor.js");

/**
 * All that a sandbox needs to run the CLI, where it is or under another folder. The rest of
 * Proctor's folder may hold a service's data.
 */
export function cliFiles(folder?: string): Mount[] {
  const { dependencies } = JSON.parse(readFileSync(join(PROCTOR_ROOT, "package.json"), "utf8")) as {
    dependencies: object;
  };
  // Native code is in a package for each platform, in these scopes.
  const names = [
    ...Object.keys(dependencies).map((name) => name.replace(/\/.*/, "")),
    "@oxc-parser",
  ];
  const packages = names.flatMap((name) => {
    const places = (own.resolve.paths(name) ?? []).map((each) => join(each, name));
    const source = places.find((place) => existsSync(place));
    return source ? { source, path: join("node_modules", name) } : [];
  });
  const files = [MANIFEST, DIST].map((source) => ({
    source,
    path: relative(dirname(MANIFEST), source),
  }));
  return [...files, ...packages].map(({ source, path }) => ({
    source,
    target: folder ? join(folder, path) : source,
  }));
}
