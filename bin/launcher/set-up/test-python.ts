import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { progress } from "../../bootstrap/messages.mjs";
import { TOOLS, TOOLS_ENV, readIfPresent } from "../../bootstrap/paths.mjs";
import { withSetUpLock } from "../processes/file-lock.ts";
import type { Supervisor } from "../processes/supervisor.ts";

const REQUIREMENTS = join(import.meta.dirname, "test-requirements.txt");
const VENV = join(TOOLS, "test-python");

/** Returns the interpreter of a virtual environment that holds test-requirements.txt. */
export async function installTestPython(supervisor: Supervisor): Promise<string> {
  const python = join(VENV, "bin", "python");
  const stampFile = join(VENV, "requirements.stamp");
  const stamp = `${VENV}\n${readFileSync(REQUIREMENTS, "utf8")}`;
  await withSetUpLock(supervisor.signal, async () => {
    if (existsSync(python) && readIfPresent(stampFile) === stamp) return;
    progress("Installing pytest, ruff and mypy");
    const base = join(TOOLS_ENV, "bin", "python");
    await supervisor.run("uv", ["uv", "venv", "--clear", "--python", base, VENV]);
    const install = ["uv", "pip", "install", "--compile-bytecode", "--python", python];
    await supervisor.run("uv", [...install, "-r", "test-requirements.txt"], {
      cwd: import.meta.dirname,
    });
    writeFileSync(stampFile, stamp);
  });
  return python;
}
