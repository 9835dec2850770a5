import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SetUpError } from "../../bootstrap/messages.mjs";
import { TOOLS, findProgram } from "../../bootstrap/paths.mjs";
import { tryLock } from "../processes/file-lock.ts";
import type { Supervisor } from "../processes/supervisor.ts";

const DATA = join(TOOLS, "docker");

/** It leaves the machine's network and firewall alone. */
const NO_BRIDGE = ["--bridge=none", "--iptables=false", "--ip-forward=false", "--ip-masq=false"];

/** Starts an engine of the tests' own, which keeps its images in the checkout, and returns its address. */
export async function startDockerEngine(supervisor: Supervisor): Promise<string> {
  mkdirSync(DATA, { recursive: true });
  const release = tryLock(`${DATA}.lock`);
  if (!release) throw new SetUpError("Another test run in this checkout has the Docker engine.");
  const folder = mkdtempSync(join(tmpdir(), "proctor-docker-"));
  supervisor.onClose(() => {
    spawnSync("umount", [join(folder, "exec", "netns", "default")]);
    rmSync(folder, { recursive: true, force: true });
    release();
  });

  const host = `unix://${join(folder, "socket")}`;
  const gVisor = findProgram(["runsc"]);
  // The first lets a container reach the proxy's socket, and the second gives it a loopback alone.
  const runtimes = gVisor
    ? { runsc: { path: gVisor, runtimeArgs: ["--host-uds=open", "--network=none"] } }
    : {};
  writeFileSync(join(folder, "daemon.json"), JSON.stringify({ runtimes }));
  supervisor.serve("Docker", [
    "dockerd",
    `--host=${host}`,
    `--data-root=${DATA}`,
    `--exec-root=${join(folder, "exec")}`,
    `--pidfile=${join(folder, "pid")}`,
    ...NO_BRIDGE,
    `--config-file=${join(folder, "daemon.json")}`,
  ]);
  const ping = ["docker", `--host=${host}`, "version"];
  await supervisor.waitUntil("Docker", async () => (await supervisor.attempt(ping)).code === 0);
  return host;
}
