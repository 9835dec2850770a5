import type { Installer } from "../install-plan.ts";
import { fetchManager } from "../javascript/fetch-manager.ts";
import type { NodeProject } from "../javascript/node-projects.ts";

export const yarnClassic: Installer<NodeProject> = {
  name: "Yarn",
  suits: ({ manager }) => manager === "yarn",
  plan: ({ version }) => ({
    tools: [fetchManager("yarn", version ?? "1")],
    steps: [{ argv: ["yarn", "install", "--non-interactive", "--ignore-engines"] }],
  }),
};
