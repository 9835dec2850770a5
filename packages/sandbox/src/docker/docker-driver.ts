import { existsSync } from "node:fs";
import { promisify } from "node:util";
import Docker from "dockerode";
import type { SandboxDriver } from "../sandbox.ts";
import { type DockerSettings, OWNER_LABEL, SCRATCH_LABEL } from "./container-options.ts";
import { unlessEnded } from "./engine-errors.ts";
import { openContainer } from "./open-container.ts";

export interface DockerDriver extends SandboxDriver {
  /** Changes whenever the image does. */
  imageId: string;
  /** What each container gets, which is no more than the engine has. */
  cpus: number;
  /** Removes the owner's containers whose scratch folder is gone, and returns how many. */
  reap(): Promise<number>;
}

/** Pulls the image if the engine lacks it. A mount's source must be the same path for the engine. */
export async function dockerDriver(wanted: DockerSettings): Promise<DockerDriver> {
  const docker = engineAt(wanted.host);
  const { NCPU } = (await docker.info()) as { NCPU: number };
  const imageId = await findImage(docker, wanted.image);
  const settings = { ...wanted, image: imageId, cpus: Math.min(wanted.cpus, NCPU) };
  return {
    imageId,
    cpus: settings.cpus,
    open: (options) => openContainer(docker, settings, options),
    async reap() {
      const filters = { label: [`${OWNER_LABEL}=${settings.owner}`] };
      const all = await docker.listContainers({ all: true, filters });
      const orphans = all.filter(({ Labels }) => !existsSync(Labels[SCRATCH_LABEL] ?? ""));
      for (const { Id } of orphans) {
        await docker.getContainer(Id).remove({ force: true, v: true }).catch(unlessEnded);
      }
      return orphans.length;
    },
  };
}

/** Dockerode reads any other kind of address from the environment, with its certificates. */
export function engineAt(host: string | undefined): Docker {
  const socketPath = /^unix:\/\/(.+)/.exec(host ?? "")?.[1];
  return new Docker(socketPath ? { socketPath } : undefined);
}

async function findImage(docker: Docker, name: string): Promise<string> {
  const image = docker.getImage(name);
  const known = await image.inspect().catch(unlessEnded);
  if (known) return known.Id;
  await promisify(docker.modem.followProgress.bind(docker.modem))(await docker.pull(name));
  return (await image.inspect()).Id;
}
