import type { Mount } from "@proctor/sandbox";
import type { Runtimes, SandboxSetting } from "../../execute/project-sandbox.ts";
import { fetchRuntime } from "./fetch-runtime.ts";
import { NODE } from "./node-version.ts";
import { PYTHON } from "./python-version.ts";

/** Those of these versions that the toolchain lacks. */
export async function provideRuntimes(
  setting: SandboxSetting,
  wanted: { node: string | undefined; pythons: string[] },
  onFetch: (runtime: string) => void,
): Promise<Runtimes> {
  const pythons = new Map<string, Mount>();
  for (const version of new Set(wanted.pythons)) {
    if (version === PYTHON.usual) continue;
    const announce = (): void => onFetch(`${PYTHON.name} ${version}`);
    pythons.set(version, await fetchRuntime(setting, { name: "python", version }, announce));
  }
  const version = wanted.node ?? NODE.usual;
  if (version === NODE.usual) return { pythons };
  const announce = (): void => onFetch(`${NODE.name} ${version}`);
  return { pythons, node: await fetchRuntime(setting, { name: "nodejs", version }, announce) };
}
