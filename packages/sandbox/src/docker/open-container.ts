import { copyFile, mkdtemp, chmod } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import type Docker from "dockerode";
import { handOverMounts } from "../inside/hand-over-mounts.ts";
import { HOME, sandboxUser } from "../inside/sandbox-user.ts";
import { commandRunner } from "../process/command-runner.ts";
import { proxyVariables } from "../proxy/proxy-server.ts";
import { SOCKET_NAME, startRegistryProxy } from "../proxy/registry-proxy.ts";
import type { Command, Sandbox, SandboxOptions } from "../sandbox.ts";
import { type DockerSettings, containerOptions } from "./container-options.ts";
import { unlessEnded } from "./engine-errors.ts";
import { execCommand } from "./exec-command.ts";
import { readDenials } from "./read-denials.ts";

const CONTROL = "/run/proctor";
const KEEPER = "keeper.mjs";
const PROXY_PORT = "3128";
/** The keeper's deadline is for a worker that froze, so a live worker's comes first. */
const KEEPER_GRACE_SECONDS = 60;

/** One container, which has no network and is gone once the sandbox is closed. */
export async function openContainer(
  docker: Docker,
  settings: DockerSettings,
  options: SandboxOptions,
): Promise<Sandbox> {
  await using cleanup = new AsyncDisposableStack();
  const { scratch, limits } = options;
  const control = await mkdtemp(join(scratch, "control-"));
  await chmod(control, 0o755);
  await copyFile(join(import.meta.dirname, KEEPER), join(control, KEEPER));
  const proxy =
    options.network === "host"
      ? await startRegistryProxy(control, settings.exempt, options.signIns)
      : undefined;
  cleanup.defer(() => proxy?.close());

  const owner = sandboxUser();
  const user = `${owner.uid}:${owner.gid}`;
  const wanted = [{ source: control, target: CONTROL }, ...options.mounts];
  const mounts = await handOverMounts(scratch, wanted, owner);
  const argv = [
    ["node", join(CONTROL, KEEPER), String(limits.seconds + KEEPER_GRACE_SECONDS)],
    proxy ? [PROXY_PORT, join(CONTROL, SOCKET_NAME)] : [],
  ].flat();
  const container = await docker.createContainer(
    containerOptions(settings, { scratch, mounts, argv }),
  );
  cleanup.defer(() => container.remove({ force: true, v: true }).catch(unlessEnded));
  const tether = await startKeeper(container);
  cleanup.defer(() => void tether.end());

  let isKilled = false;
  function kill(): void {
    isKilled = true;
    // Closing the keeper's input ends the container too, should the engine refuse.
    container.kill().catch(() => tether.end());
  }
  const fixed = { ...(proxy && proxyVariables(PROXY_PORT)), HOME, TMPDIR: "/tmp" };
  const start = (command: Command) =>
    execCommand(container, { ...command, env: { ...command.env, ...fixed } }, { user, kill });
  const runner = commandRunner(start, options);
  cleanup.defer(() => runner.close());

  const opened = cleanup.move();
  return {
    home: HOME,
    pathOf: (mount) => mount.target,
    run: (command) => runner.run(command),
    denials: async () => ({
      ...(isKilled ? {} : await readDenials(container, settings)),
      ...proxy?.denials(),
    }),
    close: () => opened.disposeAsync(),
  };
}

/** Returns the connection that keeps the container alive, once the keeper is ready. */
async function startKeeper(container: Docker.Container): Promise<NodeJS.ReadWriteStream> {
  const streams = { stdin: true, stdout: true, stderr: true };
  const tether = await container.attach({ stream: true, hijack: true, ...streams });
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  container.modem.demuxStream(tether, stdout, stderr);
  let log = "";
  stderr.on("data", (chunk: Buffer) => (log = (log + chunk.toString()).slice(-2000)));
  const ready = new Promise((resolve, reject) => {
    stdout.on("data", resolve);
    tether.on("error", reject);
    tether.on("end", () => reject(new Error(`The container stopped as it started. ${log}`)));
  });
  // The engine's reason for not starting says more than the end of the stream does.
  ready.catch(() => {});
  await container.start();
  await ready;
  return tether;
}
