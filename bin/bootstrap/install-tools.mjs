import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MICROMAMBA_RELEASE, downloadMicromamba } from "./download-micromamba.mjs";
import { withInstallLock } from "./install-lock.mjs";
import { SetUpError, progress } from "./messages.mjs";
import { TOOLS, TOOLS_ENV, TOOLS_NODE, findProgram, readIfPresent } from "./paths.mjs";
import { runAttached } from "./run-attached.mjs";

const STAMP = join(TOOLS, "env.stamp");
/** The micromamba there is for sandboxes. It trusts conda's certificates, and not the machine's. */
const OWN_PROGRAMS = join(TOOLS_ENV, "bin");

/** Puts the tools of conda-packages.json in .tools/env, unless they are there already. */
export async function installTools() {
  if (process.platform === "win32") {
    throw new SetUpError("Proctor needs Linux or macOS. On Windows, run it inside WSL.");
  }
  const packages = wantedPackages();
  // A conda environment has its own path built in, so a moved checkout needs a new one.
  const stamp = [TOOLS_ENV, ...packages].join("\n");
  const isInstalled = () => readIfPresent(STAMP) === stamp && existsSync(TOOLS_NODE);
  if (isInstalled()) return;

  mkdirSync(TOOLS, { recursive: true });
  await withInstallLock(join(TOOLS, "env.lock"), async () => {
    if (isInstalled()) return;
    const installer = await findInstaller();
    progress(`Installing ${packages.join(", ")} into .tools/env`);
    rmSync(STAMP, { force: true });
    rmSync(TOOLS_ENV, { recursive: true, force: true });
    const channel = ["--override-channels", "--channel", "conda-forge"];
    const args = ["create", "--yes", "--quiet", "--prefix", TOOLS_ENV, ...channel, ...packages];
    const env = { MAMBA_ROOT_PREFIX: join(TOOLS, "mamba"), ...process.env };
    const code = await runAttached(installer, args, { stdio: ["ignore", 2, 2], env });
    if (code !== 0) {
      throw new SetUpError(`${installer} could not install the tools (exit code ${code}).`);
    }
    writeFileSync(STAMP, stamp);
  });
}

/** @returns {string[]} */
function wantedPackages() {
  const spec = JSON.parse(readFileSync(new URL("conda-packages.json", import.meta.url), "utf8"));
  return [...spec.everywhere, ...(spec[process.platform] ?? [])];
}

export async function findInstaller() {
  return findProgram(["micromamba", "mamba", "conda"], OWN_PROGRAMS) ?? findMicromamba();
}

/** One that needs no libraries beside it. */
export async function findMicromamba() {
  const onPath = findProgram(["micromamba"], OWN_PROGRAMS);
  if (onPath) return onPath;
  const destination = join(TOOLS, "micromamba");
  if (!existsSync(destination)) {
    progress("Downloading micromamba");
    const release = process.env.PROCTOR_MICROMAMBA_URL || MICROMAMBA_RELEASE;
    await downloadMicromamba({ release, destination });
  }
  return destination;
}
