import { chmod, mkdtemp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { getCACertificates } from "node:tls";
import type { SandboxOptions } from "@proctor/sandbox";
import {
  type ProjectSandbox,
  type SandboxSetting,
  withProjectSandbox,
} from "../execute/project-sandbox.ts";
import { configuredRegistries } from "./configured-registries.ts";
import { CERTIFICATES, networkSettings } from "./network-settings.ts";

/** A project's sandbox that can reach the worker's registries. */
export async function withNetworkedSandbox<T>(
  setting: SandboxSetting,
  { mounts, limits, signIns }: Pick<SandboxOptions, "mounts" | "limits" | "signIns">,
  work: (project: ProjectSandbox) => Promise<T>,
): Promise<T> {
  const network = networkSettings(process.env, await configuredRegistries());
  // Copies, since Docker may not see the worker's own files.
  const source = await mkdtemp(join(setting.workspace.scratch, "certificates-"));
  await chmod(source, 0o755);
  const names = signIns ? CERTIFICATES : Object.keys(network.certificates);
  for (const name of names) {
    const file = network.certificates[name];
    const trusted = file ? [await readFile(file, "latin1")] : getCACertificates("default");
    await writeFile(
      join(source, name),
      [...trusted, signIns?.authority ?? ""].join("\n"),
      "latin1",
    );
  }
  const certificates = { source, target: "/opt/certificates" };
  const options = { mounts: [...mounts, certificates], network: "host" as const, limits, signIns };
  return withProjectSandbox(setting, options, (project) => {
    const env = { ...project.env, ...network.env };
    for (const name of names) env[name] = join(project.sandbox.pathOf(certificates), name);
    return work({ ...project, env });
  });
}
