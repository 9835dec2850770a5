import type { Installer } from "../install-plan.ts";
import type { NodeProject } from "../javascript/node-projects.ts";

/** `install` follows the lock file as `ci` does, but also takes one that an older npm wrote. */
const INSTALL = ["npm", "install", "--include=dev", "--engine-strict=false"];

export const npm: Omit<Installer<NodeProject>, "suits"> = {
  name: "npm",
  plan: ({ read }) => ({
    tools: [],
    steps: [{ argv: INSTALL, fallback: [...INSTALL, "--legacy-peer-deps"] }],
    // Such a script may patch packages, and would meet its own earlier work.
    keeps: /"(pre|post)?install"\s*:/.test(read("package.json") ?? "") ? undefined : "node_modules",
  }),
};
