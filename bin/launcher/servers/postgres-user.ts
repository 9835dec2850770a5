import { chownSync, readFileSync } from "node:fs";
import { SetUpError } from "../../bootstrap/messages.mjs";
import { findProgram } from "../../bootstrap/paths.mjs";

const NOBODY = 65534;
const CAP_DAC_READ_SEARCH = 1n << 2n;

const isRoot = (): boolean => process.getuid?.() === 0;

export function giveToPostgres(path: string): void {
  if (isRoot()) chownSync(path, NOBODY, NOBODY);
}

/**
 * Postgres refuses root, so under root it runs as nobody, keeping the one capability that lets
 * it pass through private folders, such as /root, to reach its programs and its data.
 */
export function asPostgresUser(argv: string[]): string[] {
  if (!isRoot()) return argv;
  if (!findProgram(["setpriv"])) {
    throw new SetUpError(
      "Postgres refuses root, and setpriv (from util-linux) is missing. Install it, or use another user.",
    );
  }
  const capability = traversalCapability();
  return [
    "setpriv",
    `--reuid=${NOBODY}`,
    `--regid=${NOBODY}`,
    "--clear-groups",
    "--no-new-privs",
    `--inh-caps=+${capability}`,
    `--ambient-caps=+${capability}`,
    // Without this, access(2) would leave the capability out of its answer.
    "--securebits=+no_setuid_fixup",
    ...argv,
  ];
}

/** Containers commonly withhold the narrower of the two. */
function traversalCapability(): string {
  const held = /^CapBnd:\s*(\w+)/m.exec(readFileSync("/proc/self/status", "utf8"))?.[1] ?? "0";
  return BigInt(`0x${held}`) & CAP_DAC_READ_SEARCH ? "dac_read_search" : "dac_override";
}
