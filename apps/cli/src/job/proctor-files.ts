import { createRequire } from "node:module";
import { delimiter, dirname, join, relative } from "node:path";
import type { Mount } from "@proctor/sandbox";
import { UNBUNDLED_FOLDERS } from "../unbundled.ts";

const MANIFEST = createRequire(import.meta.url).resolve("@proctor/cli/package.json");
const DIST = join(dirname(MANIFEST), "dist");
export const PROCTOR_ROOT = join(dirname(MANIFEST), "../..");

export const TOOLCHAIN = join(PROCTOR_ROOT, ".tools/env");
/** Where bubblewrap is looked for. */
export const SANDBOX_PATH = [join(TOOLCHAIN, "bin"), process.env.PATH].join(delimiter);
export const CLI_PROGRAM = join(DIST, "proctor.js");

/** All that a sandbox needs to run the CLI. The rest of Proctor's folder may hold a service's data. */
export const CLI_FILES: Mount[] = [
  MANIFEST,
  DIST,
  ...UNBUNDLED_FOLDERS.map((name) => join(PROCTOR_ROOT, "node_modules", name)),
].map((path) => ({ source: path, target: path }));

/** The same under another folder, which tells nothing of where this machine keeps them. */
export function cliFilesAt(folder: string): Mount[] {
  return CLI_FILES.map(({ source }) => {
    const from = source.startsWith(dirname(MANIFEST)) ? dirname(MANIFEST) : PROCTOR_ROOT;
    return { source, target: join(folder, relative(from, source)) };
  });
}
