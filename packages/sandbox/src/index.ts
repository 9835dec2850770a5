export { type LocalDriverChoice, chooseLocalDriver } from "./local/choose-local-driver.ts";
export { unsandboxedDriver } from "./local/unsandboxed-driver.ts";
export { hostRunner } from "./process/host-runner.ts";
export type * from "./sandbox.ts";
