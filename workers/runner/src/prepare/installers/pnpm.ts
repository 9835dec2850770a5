import type { Installer } from "../install-plan.ts";
import { fetchManager } from "../javascript/fetch-manager.ts";
import type { NodeProject } from "../javascript/node-projects.ts";

const INSTALL = ["pnpm", "install", "--no-frozen-lockfile", "--config.engine-strict=false"];

export const pnpm: Installer<NodeProject> = {
  name: "pnpm",
  suits: ({ manager }) => manager === "pnpm",
  plan({ read, version }) {
    // Otherwise pnpm would install the workspace above, of which this project is no member.
    const alone = read("pnpm-workspace.yaml") === undefined ? ["--ignore-workspace"] : [];
    return {
      tools: [fetchManager("pnpm", version ?? versionFor(read))],
      steps: [{ argv: [...INSTALL, ...alone] }],
    };
  },
};

function versionFor(read: NodeProject["read"]): string {
  const format = /^lockfileVersion: *['"]?(\d+)/m.exec(read("pnpm-lock.yaml") ?? "")?.[1];
  if (format === "5") return "7";
  if (format === "6") return "8";
  // 9 and 10 share a format. 10 runs no dependency's install script unless a setting allows it.
  const hasSettings = read("pnpm-workspace.yaml") !== undefined;
  return hasSettings || /BuiltDependencies"/.test(read("package.json") ?? "") ? "10" : "9";
}
