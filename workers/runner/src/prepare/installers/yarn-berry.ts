import type { Installer } from "../install-plan.ts";
import { fetchManager } from "../javascript/fetch-manager.ts";
import type { NodeProject } from "../javascript/node-projects.ts";

export const yarnBerry: Installer<NodeProject> = {
  name: "Yarn",
  suits({ manager, version, read }) {
    if (manager !== "yarn") return false;
    if (version) return !/^\D*[01]\b/.test(version);
    return lockFormat(read) !== undefined || read(".yarnrc.yml") !== undefined;
  },
  plan: ({ version, read }) => ({
    // Not every release is in the registry, but any of the same major version reads its lock.
    tools: [fetchManager("@yarnpkg/cli-dist", /\d+/.exec(version ?? "")?.[0] ?? majorFor(read))],
    steps: [{ argv: ["yarn", "install", "--inline-builds"] }],
  }),
};

function lockFormat(read: NodeProject["read"]): number | undefined {
  const format = /^__metadata:\s+version: (\d+)/m.exec(read("yarn.lock") ?? "")?.[1];
  return format === undefined ? undefined : Number(format);
}

function majorFor(read: NodeProject["read"]): string {
  return (lockFormat(read) ?? Infinity) <= 6 ? "3" : "4";
}
