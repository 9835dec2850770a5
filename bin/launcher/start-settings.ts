import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { SetUpError } from "../bootstrap/messages.mjs";
import { ROOT } from "../bootstrap/paths.mjs";

interface StartSettings {
  port: number;
  dataDir: string;
  /** Where people and GitHub reach the web app. */
  url: string;
}

export function startSettings(env: NodeJS.ProcessEnv): StartSettings {
  if (env.PROCTOR_ENV?.trim().toLowerCase() === "production") {
    throw new SetUpError(
      "PROCTOR_ENV is production, which has no local sign-in. See docs/deployment.md, or unset it.",
    );
  }
  const portText = env.PORT?.trim() || "3000";
  const port = Number(portText);
  if (!/^\d+$/.test(portText) || port < 1 || port > 65_535) {
    throw new SetUpError(`PORT is "${portText}", but it must be a number from 1 to 65535.`);
  }
  const dataDir = env.PROCTOR_DATA_DIR?.trim().replace(/^~(?=\/|$)/, () => homedir());
  const url = originOf("PROCTOR_URL", env) ?? `http://localhost:${port}`;
  originOf("PROCTOR_GITHUB_URL", env);
  if ((env.PROCTOR_ENCRYPTION_KEY?.trim().length || 32) < 32) {
    throw new SetUpError("PROCTOR_ENCRYPTION_KEY must hold 32 characters or more.");
  }
  return { port, dataDir: resolve(dataDir || join(ROOT, ".data")), url };
}

function originOf(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
    throw new SetUpError(`${name} must look like https://example.com, with no path.`);
  }
  return url.origin;
}
