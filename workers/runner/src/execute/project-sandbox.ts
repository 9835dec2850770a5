import { realpath } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { RunFailure } from "@proctor/core";
import type { Mount, Sandbox, SandboxOptions } from "@proctor/sandbox";
import type { Sandboxes } from "../sandboxes/sandboxes.ts";
import { explainByDenials, watchDisk } from "./denials.ts";
import { PROCTOR_ROOT, TOOLCHAIN } from "./proctor-paths.ts";
import type { Workspace } from "./workspace.ts";

/** Where docker/sandbox/Dockerfile puts it. */
const TOOLCHAIN_IN_THE_IMAGE = "/opt/toolchain";

export interface SandboxSetting extends Sandboxes {
  workspace: Workspace;
  signal: AbortSignal;
  /** The project's own versions, where those are not the toolchain's. */
  runtimes?: Runtimes;
  /** Commands cannot change the checkout. */
  isReadOnly?: boolean;
  /** The checkout is not mounted at all. */
  lacksCheckout?: boolean;
}

export interface Runtimes {
  node?: Mount | undefined;
  /** By version. Each project's environment names its own. */
  pythons: Map<string, Mount>;
}

export interface ProjectSandbox {
  sandbox: Sandbox;
  /** These three are as commands see them: the checkout, Proctor's tools, and the project's Node. */
  root: string;
  toolchain: string;
  node: string;
  env: { PATH: string } & Record<string, string>;
}

/** An installed environment links to its runtime by path, so it is of use only while this stays the same. */
export function toolsKey({ containers, dataDir }: Sandboxes): string {
  return containers?.imageId ?? [TOOLCHAIN, dataDir].join(delimiter);
}

/**
 * What Prepare and Execute have in common: the checkout, the runtimes and one HOME. A failure that
 * one of the sandbox's limits explains is reported as that.
 */
export async function withProjectSandbox<T>(
  setting: SandboxSetting,
  options: Pick<SandboxOptions, "mounts" | "network" | "limits" | "signIns">,
  work: (project: ProjectSandbox) => Promise<T>,
): Promise<T> {
  const { driver, workspace, dataDir, containers, signal, isReadOnly } = setting;
  const checkout = { source: workspace.checkout, target: "/repository", writable: !isReadOnly };
  // A conda environment works only at the path where it was made.
  const tools = containers ? undefined : { source: await realpath(TOOLCHAIN), target: TOOLCHAIN };
  const { node, pythons } = setting.runtimes ?? {};
  const runtimes = [...(node ? [node] : []), ...(pythons?.values() ?? [])];
  const sandbox = await driver.open({
    ...options,
    mounts: [
      ...(setting.lacksCheckout ? [] : [checkout]),
      ...(tools ? [tools] : []),
      ...runtimes,
      ...options.mounts,
    ],
    scratch: workspace.scratch,
    hidden: [dataDir, PROCTOR_ROOT],
    signal,
  });
  await using _closing = { [Symbol.asyncDispose]: () => sandbox.close() };
  using disk = watchDisk(setting);

  const toolchain = tools ? sandbox.pathOf(tools) : TOOLCHAIN_IN_THE_IMAGE;
  const prefixes = [
    ...(node ? [sandbox.pathOf(node)] : []),
    toolchain,
    join(sandbox.home, ".local"),
    "/usr/local",
    "/usr",
    "/",
  ];
  const PATH = prefixes.map((prefix) => join(prefix, "bin")).join(delimiter);
  try {
    return await work({
      sandbox,
      root: sandbox.pathOf(checkout),
      toolchain,
      node: node ? sandbox.pathOf(node) : toolchain,
      env: { PATH, LANG: "C.UTF-8", DO_NOT_TRACK: "1" },
    });
  } catch (error) {
    if (!(error instanceof RunFailure)) throw error;
    const denials = { ...(await sandbox.denials()), diskBytes: await disk.filledBytes() };
    throw new RunFailure(explainByDenials(error.failure, denials));
  }
}
