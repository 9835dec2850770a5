import { realpath } from "node:fs/promises";
import { delimiter, join } from "node:path";
import type { Limits, Mount, Sandbox, SandboxDriver } from "@proctor/sandbox";
import { PROCTOR_ROOT, TOOLCHAIN } from "./proctor-paths.ts";
import type { Workspace } from "./workspace.ts";

export interface SandboxSetting {
  driver: SandboxDriver;
  workspace: Workspace;
  dataDir: string;
  signal: AbortSignal;
}

export interface ProjectSandbox extends AsyncDisposable {
  sandbox: Sandbox;
  /** The checkout, as commands see it. */
  root: string;
  env: { PATH: string } & Record<string, string>;
}

/** What Prepare and Execute have in common: the checkout, the toolchain and one HOME. */
export async function openProjectSandbox(
  { driver, workspace, dataDir, signal }: SandboxSetting,
  options: { mounts: Mount[]; network: "none" | "host"; limits: Limits },
): Promise<ProjectSandbox> {
  const checkout = { source: workspace.checkout, target: "/repository", writable: true };
  // A conda environment works only at the path where it was made.
  const toolchain = { source: await realpath(TOOLCHAIN), target: TOOLCHAIN };
  const sandbox = await driver.open({
    ...options,
    mounts: [checkout, toolchain, ...options.mounts],
    scratch: workspace.scratch,
    hidden: [dataDir, PROCTOR_ROOT],
    signal,
  });
  const programs = [
    join(sandbox.pathOf(toolchain), "bin"),
    join(sandbox.home, ".local", "bin"),
    "/usr/local/bin",
    "/usr/bin",
    "/bin",
  ];
  return {
    sandbox,
    root: sandbox.pathOf(checkout),
    env: { PATH: programs.join(delimiter), LANG: "C.UTF-8", DO_NOT_TRACK: "1" },
    [Symbol.asyncDispose]: () => sandbox.close(),
  };
}
