export * from "./disk/limited-disk.ts";
export type { DockerSettings } from "./docker/container-options.ts";
export { type DockerDriver, dockerDriver } from "./docker/docker-driver.ts";
export { type LocalDriverChoice, chooseLocalDriver } from "./local/choose-local-driver.ts";
export { unsandboxedDriver } from "./local/unsandboxed-driver.ts";
export { KILLED } from "./process/command-runner.ts";
export { hostRunner } from "./process/host-runner.ts";
export { type Destination, destinationOf } from "./proxy/address-rule.ts";
export type * from "./sandbox.ts";
