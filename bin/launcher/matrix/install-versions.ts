import { createHash } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findInstaller } from "../../bootstrap/install-tools.mjs";
import { progress } from "../../bootstrap/messages.mjs";
import { TOOLS, readIfPresent } from "../../bootstrap/paths.mjs";
import { withSetUpLock } from "../processes/file-lock.ts";
import type { Supervisor } from "../processes/supervisor.ts";

/** Delete this folder to get the newest release of each major version. */
const MATRIX = join(TOOLS, "matrix");

/** Returns the folder of programs of one conda-forge package. */
export async function installProgram(
  supervisor: Supervisor,
  name: string,
  version: string,
): Promise<string> {
  const prefix = await installOnce(supervisor, `${name}-${version}`, async (folder) => {
    const channel = ["--override-channels", "--channel", "conda-forge"];
    const create = [await findInstaller(), "create", "--yes", "--quiet", "--prefix", folder];
    const env = { MAMBA_ROOT_PREFIX: join(TOOLS, "mamba"), ...process.env };
    await supervisor.run(`Installing ${name}`, [...create, ...channel, `${name}=${version}`], {
      env,
    });
  });
  return join(prefix, "bin");
}

/** Returns a virtual environment. */
export async function installPytest(
  supervisor: Supervisor,
  python: string,
  major: number,
): Promise<string> {
  const base = join(await installProgram(supervisor, "python", python), "python");
  return installOnce(supervisor, `pytest-${major}-on-${python}`, async (folder) => {
    await supervisor.run("uv", ["uv", "venv", "--python", base, folder]);
    const install = ["uv", "pip", "install", "--compile-bytecode", "--python", folder];
    await supervisor.run("uv", [...install, `pytest==${major}.*`]);
  });
}

/** Returns a node_modules folder. */
export async function installNodePackages(
  supervisor: Supervisor,
  packages: readonly string[],
): Promise<string> {
  const hash = createHash("sha256").update(packages.join()).digest("hex").slice(0, 8);
  const prefix = await installOnce(supervisor, `${packages[0]}-${hash}`, async (cwd) => {
    mkdirSync(cwd);
    writeFileSync(join(cwd, "package.json"), '{ "private": true }\n');
    const install = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"];
    await supervisor.run("npm", [...install, "--prefix", cwd, ...packages], { cwd });
  });
  return join(prefix, "node_modules");
}

async function installOnce(
  supervisor: Supervisor,
  name: string,
  install: (folder: string) => Promise<void>,
): Promise<string> {
  const folder = join(MATRIX, name);
  // Environments have their own path built in, so a moved checkout needs new ones.
  const stamp = join(folder, "installed.stamp");
  await withSetUpLock(supervisor.signal, async () => {
    if (readIfPresent(stamp) === folder) return;
    progress(`Installing ${name} into .tools/matrix`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(MATRIX, { recursive: true });
    await install(folder);
    writeFileSync(stamp, folder);
  });
  return folder;
}
