import { mkdtemp, rm } from "node:fs/promises";
import { join, posix } from "node:path";
import type { Mount } from "@proctor/sandbox";
import type { ProjectSandbox, SandboxSetting } from "../../execute/project-sandbox.ts";
import { openUntrustedFile } from "../../execute/read-untrusted-file.ts";
import type { InstallPlan, RepositoryFiles } from "../install-plan.ts";
import { type CacheOwners, findCache, largestCache, saveCache } from "./cache-store.ts";

const DECLARES_PACKAGES =
  /(^|\/)(package(-lock)?\.json|pnpm-lock\.yaml|(yarn|uv|poetry)\.lock|pyproject\.toml|setup\.(py|cfg)|requirements\/[^/]+\.txt|[^/]*requirements[^/]*\.txt)$/i;
const ARCHIVE = "downloads.tar";
const DOWNLOADS = "downloads";
/** A cache that cannot be unpacked, for want of disk perhaps, is done without. */
const UNPACK = `mkdir ${DOWNLOADS} && tar -xf "$0" -C ${DOWNLOADS} || rm -rf ${DOWNLOADS}`;
const PACK = `tar -cf ${ARCHIVE} -C ${DOWNLOADS} . || rm -f ${ARCHIVE}; rm -rf ${DOWNLOADS}`;

export interface DependencyCache {
  mounts: Mount[];
  /** Runs `install` with the folder that installers are to keep their downloads in. */
  around(project: ProjectSandbox, install: (folder: string) => Promise<void>): Promise<void>;
  /** For once the sandbox is closed. */
  save(): Promise<void>;
}

/** Lock files and manifests, the runtimes and the commands. */
export function cacheKey(files: RepositoryFiles, plans: InstallPlan[]): string {
  const declaring = files.paths.filter((path) => DECLARES_PACKAGES.test(path));
  return JSON.stringify([plans, declaring.map((path) => [path, files.read(path)])]);
}

/** Installers work on a copy in the workspace, so that its size limit holds and runs share nothing. */
export async function openDependencyCache(
  setting: SandboxSetting,
  owners: CacheOwners,
  key: string,
): Promise<DependencyCache> {
  const found = await findCache(setting, owners, key);
  const source = await mkdtemp(join(setting.workspace.scratch, "cache-"));
  const folder = { source, target: "/cache", writable: true };
  const archive = found && { source: found.path, target: posix.join("/opt", ARCHIVE) };
  const needsSaving = !found?.isCurrent && setting.cacheBytes > 0;
  return {
    mounts: [folder, ...(archive ? [archive] : [])],
    async around({ sandbox, env }, install) {
      const cwd = sandbox.pathOf(folder);
      const sh = (...args: string[]) => sandbox.run({ argv: ["sh", "-c", ...args], cwd, env });
      if (archive) await sh(UNPACK, sandbox.pathOf(archive));
      await install(join(cwd, DOWNLOADS));
      if (needsSaving) await sh(PACK);
    },
    async save() {
      if (!needsSaving) return;
      const packed = await openUntrustedFile(join(source, ARCHIVE), largestCache(setting));
      if ("file" in packed) await saveCache(setting, owners, key, packed.file.createReadStream());
      await rm(join(source, ARCHIVE), { force: true, recursive: true });
    },
  };
}
