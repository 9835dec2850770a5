import { randomUUID } from "node:crypto";
import { type DockerSettings, OWNER_LABEL } from "../docker/container-options.ts";
import { engineAt } from "../docker/docker-driver.ts";

/** `npm test` starts an engine wherever it can: as root, on Linux. */
export const hasDocker = Boolean(process.env.TEST_DOCKER_HOST);

export function testDockerSettings(changes: Partial<DockerSettings> = {}): DockerSettings {
  return {
    host: process.env.TEST_DOCKER_HOST,
    image: process.env.TEST_SANDBOX_IMAGE ?? "",
    owner: randomUUID(),
    memoryBytes: 1024 ** 3,
    cpus: 2,
    processes: 512,
    exempt: [],
    ...changes,
  };
}

/** The state of each container that the owner has on the tests' engine. */
export async function containersOf(owner: string): Promise<string[]> {
  const filters = { label: [`${OWNER_LABEL}=${owner}`] };
  const all = await engineAt(process.env.TEST_DOCKER_HOST).listContainers({ all: true, filters });
  return all.map(({ State }) => State);
}
