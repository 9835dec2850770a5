import { progress } from "../../bootstrap/messages.mjs";
import { findProgram } from "../../bootstrap/paths.mjs";
import type { Supervisor } from "../processes/supervisor.ts";

/** apt-get fails if another is running. */
let previous: Promise<unknown> = Promise.resolve();

/** Installs Debian packages where this user may. The caller then looks for what it needs. */
export function installSystemPackages(supervisor: Supervisor, names: string[]): Promise<void> {
  const installed = previous.then(() => runAptGet(supervisor, names));
  previous = installed.catch(() => {});
  return installed;
}

async function runAptGet(supervisor: Supervisor, names: string[]): Promise<void> {
  if (process.getuid?.() !== 0 || !findProgram(["apt-get"])) return;
  progress(`Installing ${names.join(", ")} with apt-get`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  const install = ["apt-get", "install", "--yes", "--no-install-recommends"];
  await supervisor.run("apt-get update", ["apt-get", "update"], { env });
  await supervisor.run("apt-get install", [...install, ...names], { env });
}
