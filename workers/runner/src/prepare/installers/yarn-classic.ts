import type { Installer } from "../install-plan.ts";
import { fetchManager } from "../javascript/fetch-manager.ts";
import type { NodeProject } from "../javascript/node-projects.ts";

/** Otherwise it downloads from a host of its own, whatever npm's registry is. The project's .yarnrc still wins. */
const USE_THE_WORKERS_REGISTRY = [
  "sh",
  "-c",
  'test -z "$npm_config_registry" || echo "registry \\"$npm_config_registry\\"" > "$HOME/.yarnrc"',
];

export const yarnClassic: Installer<NodeProject> = {
  name: "Yarn",
  suits: ({ manager }) => manager === "yarn",
  plan: ({ version }) => ({
    tools: [fetchManager("yarn", version ?? "1"), USE_THE_WORKERS_REGISTRY],
    steps: [{ argv: ["yarn", "install", "--non-interactive", "--ignore-engines"] }],
  }),
};
