import { pathToFileURL } from "node:url";
import { isCliFresh } from "./cli-sources.mjs";
import { CLI_BUNDLE, TOOLS_NODE } from "./paths.mjs";

const COULD_NOT_RUN = 4;
/** Commands and flags that may ask a model. */
const WITH_A_MODEL = ["scaffold", "repair", "converge", "heal", "--refine", "rooms"];

/** Runs the CLI in the caller's folder and environment, building it first if need be. */
export async function runCli() {
  if (!isCliFresh()) {
    const { runLauncher } = await import("./hand-over.mjs");
    if ((await runLauncher("build-cli", [])) !== 0) process.exit(COULD_NOT_RUN);
  }
  if (canRunCli(process.versions.node, ...process.argv.slice(2))) {
    process.argv[1] = CLI_BUNDLE;
    await import(pathToFileURL(CLI_BUNDLE).href);
    return;
  }
  const { runAttached } = await import("./run-attached.mjs");
  const args = [CLI_BUNDLE, ...process.argv.slice(2)];
  process.exitCode = await runAttached(TOOLS_NODE, args, { stdio: "inherit" });
}

/**
 * The CLI's parser needs `require` of ES modules, which came to Node in 20.19 and 22.12. The AI SDK
 * needs 22.
 * @param {string} version
 * @param {string[]} args
 */
export function canRunCli(version, ...args) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major < 22 && args.some((word) => WITH_A_MODEL.includes(word))) return false;
  return major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19);
}
