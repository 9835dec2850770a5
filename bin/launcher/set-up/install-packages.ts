import { join } from "node:path";
import { progress } from "../../bootstrap/messages.mjs";
import { ROOT, readIfPresent } from "../../bootstrap/paths.mjs";
import type { Supervisor } from "../processes/supervisor.ts";

interface Lock {
  packages: Record<string, { version?: string; integrity?: string; optional?: boolean }>;
}

export async function installPackages(supervisor: Supervisor): Promise<void> {
  const wanted = readIfPresent(join(ROOT, "package-lock.json"));
  // npm writes this record of what it installed as its last act.
  const installed = readIfPresent(join(ROOT, "node_modules", ".package-lock.json"));
  if (wanted && installed && holdsAll(JSON.parse(installed), JSON.parse(wanted))) return;

  progress("Installing packages");
  // `ci` would empty node_modules under a Proctor that is running.
  const command = installed ? ["install", "--no-save"] : ["ci"];
  await supervisor.run("npm", ["npm", ...command, "--include=dev", "--ignore-scripts"]);
}

/** An optional package may be absent, since most are for other platforms. */
export function holdsAll(installed: Lock, wanted: Lock): boolean {
  return Object.entries(wanted.packages).every(([path, entry]) => {
    if (!path.includes("node_modules/")) return true;
    const found = installed.packages[path];
    if (!found) return entry.optional === true;
    return found.version === entry.version && found.integrity === entry.integrity;
  });
}
