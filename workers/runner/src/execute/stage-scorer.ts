import { createHash } from "node:crypto";
import { existsSync, globSync } from "node:fs";
import { chmod, cp, mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { CLI_DIST, PROCTOR_ROOT } from "./proctor-paths.ts";

const names = z.record(z.string(), z.string()).default({}).transform(Object.keys);
const manifestSchema = z.object({ dependencies: names, optionalDependencies: names });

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
    for (const path of (await unbundledPackages()).map((name) => join("node_modules", name))) {
      await cp(join(PROCTOR_ROOT, path), join(draft, path), { recursive: true });
    }
    // Another worker may have got there first.
    await rename(draft, folder).catch(() => rm(draft, { recursive: true }));
  }
  return { folder, digest };
}

/** What the CLI's bundle leaves out: the root's dependencies, and their native builds for this machine. */
async function unbundledPackages(): Promise<string[]> {
  const folderOf = (name: string): string => join(PROCTOR_ROOT, "node_modules", name);
  const { dependencies } = await readManifest(PROCTOR_ROOT);
  const manifests = await Promise.all(dependencies.map((name) => readManifest(folderOf(name))));
  const builds = manifests.flatMap(({ optionalDependencies }) => optionalDependencies);
  return [...dependencies, ...builds.filter((name) => existsSync(folderOf(name)))];
}

async function readManifest(folder: string): Promise<z.infer<typeof manifestSchema>> {
  return manifestSchema.parse(JSON.parse(await readFile(join(folder, "package.json"), "utf8")));
}

async function digestOfBuild(): Promise<string> {
  const files = globSync("**/*.{js,mjs,cjs,py}", { cwd: CLI_DIST });
  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(await readFile(join(CLI_DIST, file)));
  return hash.digest("hex").slice(0, 16);
}
