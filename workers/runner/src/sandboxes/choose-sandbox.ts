import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { chooseLocalDriver, destinationOf, dockerDriver } from "@proctor/sandbox";
import { withProjectSandbox } from "../execute/project-sandbox.ts";
import { openWorkspace } from "../execute/workspace.ts";
import { configuredRegistries } from "../prepare/configured-registries.ts";
import type { FleetSettings } from "./fleet-settings.ts";
import type { SandboxChoice, Sandboxes } from "./sandboxes.ts";

/** Throws where containers are asked for and do not work. */
export async function chooseSandbox(
  { kind, cacheBytes, diskBytes, docker }: FleetSettings,
  { dataDir, allowUnsandboxed }: { dataDir: string; allowUnsandboxed: boolean },
): Promise<SandboxChoice> {
  if (kind === "local") {
    const choice = await chooseLocalDriver({ allowUnsandboxed });
    if (choice.status === "unavailable") return choice;
    const { driver, ...status } = choice;
    return { ...status, sandboxes: { driver, dataDir, cacheBytes } };
  }

  const { all } = await configuredRegistries();
  const exempt = [...docker.exempt, ...all.flatMap((url) => destinationOf(url) ?? [])];
  const driver = await dockerDriver({ ...docker, exempt, owner: dataDir }).catch(
    because("Docker cannot be reached at DOCKER_HOST, or has no PROCTOR_SANDBOX_IMAGE"),
  );
  const sandboxes = { driver, dataDir, cacheBytes, containers: { ...driver, diskBytes } };
  await tryOut(sandboxes).catch(
    because(
      "A trial container failed. The worker must be able to mount, and Docker must see " +
        "PROCTOR_DATA_DIR and its mounts at the same path",
    ),
  );
  return { status: "sandboxed", sandboxes };
}

async function tryOut(sandboxes: Sandboxes): Promise<void> {
  await using workspace = await openWorkspace(sandboxes);
  await writeFile(join(workspace.checkout, "trial"), "");
  const setting = { ...sandboxes, workspace, signal: new AbortController().signal };
  const limits = { seconds: 60, outputBytes: 10_000 };
  await withProjectSandbox(setting, { mounts: [], network: "none", limits }, async (project) => {
    const { sandbox, root: cwd, env } = project;
    const { exitCode } = await sandbox.run({ argv: ["rm", "trial"], cwd, env });
    if (exitCode !== 0) throw new Error("it could not change the checkout");
  });
}

function because(sentence: string): (cause: unknown) => never {
  return (cause) => {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`${sentence} (${reason.trim().replace(/\s+/g, " ")}).`, { cause });
  };
}
