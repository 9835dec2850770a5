import { createHash } from "node:crypto";
import { existsSync, globSync } from "node:fs";
import { chmod, cp, mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { CLI_DIST, PROCTOR_ROOT } from "./proctor-paths.ts";

/** What the CLI's bundle leaves out. */
const PACKAGES = [
  "oxc-parser",
  "@oxc-parser",
  "web-tree-sitter",
  "tree-sitter-python",
  "playwright-core",
  "@lydell",
];

export interface Scorer {
  /** Holds dist/proctor.js and its packages. */
  folder: string;
  digest: string;
}

/** Copies the built CLI into the data folder, once for each build, so that Docker can mount it. */
export async function stageScorer(dataDir: string): Promise<Scorer> {
  const digest = await digestOfBuild();
  const parent = join(dataDir, "scorers");
  const folder = join(parent, digest);
  if (!existsSync(folder)) {
    await mkdir(parent, { recursive: true });
    const draft = await mkdtemp(join(parent, "draft-"));
    await chmod(draft, 0o755);
    await cp(CLI_DIST, join(draft, "dist"), { recursive: true });
    await cp(join(PROCTOR_ROOT, "apps/cli/package.json"), join(draft, "package.json"));
    for (const path of PACKAGES.map((name) => join("node_modules", name))) {
      await cp(join(PROCTOR_ROOT, path), join(draft, path), { recursive: true });
    }
    // Another worker may have got there first.
    await rename(draft, folder).catch(() => rm(draft, { recursive: true }));
  }
  return { folder, digest };
}

async function digestOfBuild(): Promise<string> {
  const files = globSync("**/*.{js,mjs,cjs,py}", { cwd: CLI_DIST });
  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(await readFile(join(CLI_DIST, file)));
  return hash.digest("hex").slice(0, 16);
}
