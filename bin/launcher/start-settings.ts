import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { SetUpError } from "../bootstrap/messages.mjs";
import { ROOT } from "../bootstrap/paths.mjs";

export function startSettings(env: NodeJS.ProcessEnv): { port: number; dataDir: string } {
  const portText = env.PORT?.trim() || "3000";
  const port = Number(portText);
  if (!/^\d+$/.test(portText) || port < 1 || port > 65_535) {
    throw new SetUpError(`PORT is "${portText}", but it must be a number from 1 to 65535.`);
  }
  const dataDir = env.PROCTOR_DATA_DIR?.trim().replace(/^~(?=\/|$)/, () => homedir());
  return { port, dataDir: resolve(dataDir || join(ROOT, ".data")) };
}
