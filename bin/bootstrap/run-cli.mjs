import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isCliFresh } from "./cli-sources.mjs";
import { CLI_BUNDLE, ROOT, TOOLS_NODE } from "./paths.mjs";

const COULD_NOT_RUN = 4;
/** Commands and flags that may ask a model. */
const WITH_A_MODEL = ["scaffold", "repair", "converge", "heal", "--refine", "rooms", "mcp"];

/** Runs the CLI in the caller's folder and environment, building it first if need be. */
export async function runCli() {
  if (!existsSync(join(ROOT, "packages"))) return runInstalled();
  if (!isCliFresh()) {
    const { runLauncher } = await import("./hand-over.mjs");
    if ((await runLauncher("build-cli", [])) !== 0) process.exit(COULD_NOT_RUN);
  }
  if (canRunCli(process.versions.node, ...process.argv.slice(2))) return runHere();
  const { runAttached } = await import("./run-attached.mjs");
  const args = [CLI_BUNDLE, ...process.argv.slice(2)];
  process.exitCode = await runAttached(TOOLS_NODE, args, { stdio: "inherit" });
}

/** A package has no sources to build, and no Node of its own to hand over to. */
async function runInstalled() {
  const { node } = process.versions;
  if (!existsSync(CLI_BUNDLE)) {
    console.error(
      "This package was packed before it was built. Pack it with: npm pack --ignore-scripts=false",
    );
  } else if (!canRunCli(node, process.argv[2] === "rooms" ? "rooms" : "")) {
    console.error(
      `Proctor needs Node 20.19 or later, and 22.12 for rooms and models. This is ${node}.`,
    );
  } else return runHere();
  process.exitCode = COULD_NOT_RUN;
}

async function runHere() {
  process.argv[1] = CLI_BUNDLE;
  await import(pathToFileURL(CLI_BUNDLE).href);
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
