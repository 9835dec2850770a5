import type { Mount } from "@proctor/sandbox";
import type { Runtimes, SandboxSetting } from "../../execute/project-sandbox.ts";
import type { InstallPlan } from "../install-plan.ts";
import { fetchRuntime } from "./fetch-runtime.ts";
import { NODE } from "./node-version.ts";
import { PYTHON } from "./python-version.ts";

/** Each Python project has its own version. One Node, the first project's, serves them all. */
export async function provideRuntimes(
  setting: SandboxSetting,
  plans: InstallPlan[],
  onFetch: (runtime: string) => void,
): Promise<Runtimes> {
  const pythons = new Map<string, Mount>();
  for (const version of new Set(plans.flatMap(({ python }) => python ?? []))) {
    if (version === PYTHON.usual) continue;
    const announce = (): void => onFetch(`${PYTHON.name} ${version}`);
    pythons.set(version, await fetchRuntime(setting, { name: "python", version }, announce));
  }
  const version = plans.find(({ node }) => node)?.node ?? NODE.usual;
  if (version === NODE.usual) return { pythons };
  const announce = (): void => onFetch(`${NODE.name} ${version}`);
  return { pythons, node: await fetchRuntime(setting, { name: "nodejs", version }, announce) };
}
