import { delimiter, join } from "node:path";
import { installTools } from "./install-tools.mjs";
import { reportError } from "./messages.mjs";
import { ROOT, TOOLS_ENV, TOOLS_NODE } from "./paths.mjs";
import { runAttached } from "./run-attached.mjs";

const NO_CALLS_HOME = {
  DO_NOT_TRACK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  TURBO_TELEMETRY_DISABLED: "1",
  CHECKPOINT_DISABLE: "1",
  npm_config_update_notifier: "false",
  PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD: "1",
  UV_PYTHON_DOWNLOADS: "never",
};

/**
 * Installs the tools, then runs bin/launcher/NAME.ts on their Node. This folder is all that
 * runs on the machine's own Node, which may be as old as 18 and has no packages to import.
 * @param {string} name
 * @param {string[]} args
 */
export async function runLauncher(name, args) {
  // Under root, sandboxed code runs as another user, who must be able to read the tools.
  const umask = process.getuid?.() === 0 ? process.umask(0o022) : undefined;
  try {
    await installTools();
    const folders = [join(TOOLS_ENV, "bin"), join(ROOT, "node_modules", ".bin"), process.env.PATH];
    return await runAttached(TOOLS_NODE, [join(ROOT, "bin", "launcher", `${name}.ts`), ...args], {
      env: { ...process.env, ...NO_CALLS_HOME, PATH: folders.filter(Boolean).join(delimiter) },
      // The channel carries nothing: its closing tells the launcher that this process was killed.
      stdio: ["ignore", "inherit", "inherit", "ipc"],
    });
  } catch (error) {
    reportError(error);
    return 1;
  } finally {
    if (umask !== undefined) process.umask(umask);
  }
}

/** @param {string} name */
export async function handOver(name) {
  if (process.env.npm_lifecycle_script === `node bin/${name}`) stopWithParent();
  process.exitCode = await runLauncher(name, process.argv.slice(2));
}

/** npm cannot pass SIGKILL on to its script. */
function stopWithParent() {
  const parent = process.ppid;
  setInterval(() => {
    if (process.ppid !== parent) process.kill(process.pid, "SIGTERM");
  }, 500).unref();
}
