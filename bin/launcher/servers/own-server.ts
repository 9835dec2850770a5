import { SetUpError } from "../../bootstrap/messages.mjs";
import { acceptsConnections } from "./ports.ts";

const KINDS = {
  DATABASE_URL: { schemes: ["postgresql:", "postgres:"], port: 5432 },
  REDIS_URL: { schemes: ["redis:", "rediss:"], port: 6379 },
};

/** The URL of a server that the user runs, if the setting names one. Messages omit its password. */
export async function ownServerUrl(
  setting: keyof typeof KINDS,
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  const text = env[setting]?.trim();
  if (!text) return undefined;
  const { schemes, port: usualPort } = KINDS[setting];
  const url = URL.parse(text);
  if (!url || !schemes.includes(url.protocol)) {
    throw new SetUpError(`${setting} is not a URL like ${schemes[0]}//user:password@host:port.`);
  }
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = Number(url.port || usualPort);
  const isSocket = host === "" || /^%2f/i.test(host) || url.searchParams.has("host");
  if (isSocket || (await acceptsConnections(port, host))) return text;
  throw new SetUpError(
    `Nothing answers at ${url.hostname}:${port}, which ${setting} names. Start that server, or unset ${setting}.`,
  );
}
