import { chmod, copyFile, mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import type { Limits, Mount } from "@proctor/sandbox";
import {
  type ProjectSandbox,
  type SandboxSetting,
  withProjectSandbox,
} from "../execute/project-sandbox.ts";
import { configuredRegistries } from "./configured-registries.ts";
import { networkSettings } from "./network-settings.ts";

/** A project's sandbox that can reach the worker's registries. */
export async function withNetworkedSandbox<T>(
  setting: SandboxSetting,
  { mounts, limits }: { mounts: Mount[]; limits: Limits },
  work: (project: ProjectSandbox) => Promise<T>,
): Promise<T> {
  const network = networkSettings(process.env, await configuredRegistries());
  // Copies, since Docker may not see the worker's own files.
  const source = await mkdtemp(join(setting.workspace.scratch, "certificates-"));
  await chmod(source, 0o755);
  for (const [name, file] of Object.entries(network.certificates)) {
    await copyFile(file, join(source, name));
  }
  const certificates = { source, target: "/opt/certificates" };
  const options = { mounts: [...mounts, certificates], network: "host" as const, limits };
  return withProjectSandbox(setting, options, (project) => {
    const env = { ...project.env, ...network.env };
    for (const name of Object.keys(network.certificates)) {
      env[name] = join(project.sandbox.pathOf(certificates), name);
    }
    return work({ ...project, env });
  });
}
