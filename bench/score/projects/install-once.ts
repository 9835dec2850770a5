import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { readIfPresent } from "../../../bin/bootstrap/paths.mjs";
import { meterToEnd } from "../../measure/meter.ts";
import { digest } from "../../measure/statistics.ts";

const INSTALL_SECONDS = 600;

/** Skips the work when it last finished with the same inputs. */
export async function installOnce(
  stampFile: string,
  inputs: unknown,
  install: () => Promise<void>,
): Promise<void> {
  // A virtual environment holds its own path, so a moved folder is installed again.
  const stamp = digest([stampFile, inputs]);
  if (readIfPresent(stampFile) === stamp) return;
  rmSync(stampFile, { force: true });
  mkdirSync(dirname(stampFile), { recursive: true });
  await install();
  writeFileSync(stampFile, stamp);
}

export async function runInstaller(argv: string[], cwd: string): Promise<void> {
  await meterToEnd(argv, { cwd, limitSeconds: INSTALL_SECONDS });
}
