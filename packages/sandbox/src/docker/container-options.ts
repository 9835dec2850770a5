import type { ContainerCreateOptions } from "dockerode";
import { HOSTNAME } from "../inside/sandbox-user.ts";
import type { Destination } from "../proxy/address-rule.ts";
import type { Mount } from "../sandbox.ts";

export interface DockerSettings {
  /** As DOCKER_HOST, which is also the default. */
  host?: string | undefined;
  /** It has a shell, and Node 20 or later on its PATH. */
  image: string;
  /** `runsc` for gVisor. */
  runtime?: string | undefined;
  /** Tells these containers from others on the engine. Workers that share scratch folders share it. */
  owner: string;
  memoryBytes: number;
  cpus: number;
  /** Threads count too. */
  processes: number;
  /** What the proxy lets through, whatever its address. */
  exempt: readonly Destination[];
}

export const OWNER_LABEL = "proctor.owner";
export const SCRATCH_LABEL = "proctor.scratch";

/** Not the commands' user, so that they can neither signal nor trace the keeper. */
const KEEPER_USER = "65532:65532";
const SHARED_MEMORY_BYTES = 256 * 1024 * 1024;

export function containerOptions(
  { image, runtime, owner, memoryBytes, cpus, processes }: DockerSettings,
  { scratch, mounts, argv }: { scratch: string; mounts: Mount[]; argv: string[] },
): ContainerCreateOptions {
  return {
    Image: image,
    Entrypoint: argv,
    Cmd: [],
    User: KEEPER_USER,
    Hostname: HOSTNAME,
    Labels: { [OWNER_LABEL]: owner, [SCRATCH_LABEL]: scratch },
    // The engine closes its input when the worker's connection ends, however that ends.
    OpenStdin: true,
    StdinOnce: true,
    // It still gets a loopback of its own, and starts sooner.
    NetworkDisabled: true,
    HostConfig: {
      ...(runtime ? { Runtime: runtime } : {}),
      NetworkMode: "none",
      ReadonlyRootfs: true,
      CapDrop: ["ALL"],
      SecurityOpt: ["no-new-privileges"],
      Init: true,
      Memory: memoryBytes,
      MemorySwap: memoryBytes,
      NanoCpus: Math.round(cpus * 1e9),
      PidsLimit: processes,
      ShmSize: SHARED_MEMORY_BYTES,
      Ulimits: [{ Name: "core", Soft: 0, Hard: 0 }],
      LogConfig: { Type: "none", Config: {} },
      Mounts: mounts.map(({ source, target, writable }) => ({
        Type: "bind",
        Source: source,
        Target: target,
        ReadOnly: !writable,
      })),
    },
  };
}
