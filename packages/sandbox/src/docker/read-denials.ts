import { setTimeout as sleep } from "node:timers/promises";
import type { Container } from "dockerode";
import type { Denials } from "../sandbox.ts";
import type { DockerSettings } from "./container-options.ts";
import { execCommand } from "./exec-command.ts";

/** Under cgroup v2, then v1. The engine tells of neither while a container runs. */
const COUNTERS = `cd /sys/fs/cgroup
grep -hs '^oom_kill ' memory.events memory/memory.oom_control
grep -hs '^max ' pids.events pids/pids.events`;

/** A user of its own, which nothing that a command left behind can stop or speak for. */
const READER = "65531:65531";
const LONGEST_WAIT_MS = 30_000;

export async function readDenials(
  container: Container,
  { memoryBytes, processes }: DockerSettings,
): Promise<Denials> {
  const command = { argv: ["/bin/sh", "-c", COUNTERS], cwd: "/", env: {} };
  const { stdout, exited } = execCommand(container, command, { user: READER, kill() {} });
  let counters = "";
  stdout?.on("data", (chunk: Buffer) => (counters += chunk.toString()));
  await Promise.race([exited, sleep(LONGEST_WAIT_MS, undefined, { ref: false })]);
  // gVisor is one process to the kernel, so the whole container goes.
  const { OOMKilled } = (await container.inspect()).State;
  return {
    ...(OOMKilled || /^oom_kill [1-9]/m.test(counters) ? { memoryBytes } : {}),
    ...(/^max [1-9]/m.test(counters) ? { processes } : {}),
  };
}
