import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import type { Mount } from "@proctor/sandbox";
import { withoutCredentials } from "../checkout/git.ts";
import { TOOLCHAIN } from "../execute/proctor-paths.ts";

export interface NetworkSettings {
  env: Record<string, string>;
  /** Certificate files, by the variable that is to name each. */
  certificates: Record<string, Mount>;
}

const PROXIES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"];
const CERTIFICATES = [
  ["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE"],
  ["CURL_CA_BUNDLE", "PIP_CERT", "GIT_SSL_CAINFO"],
].flat();

/** The worker's way to the registries, less any credentials: install scripts can read all of it. */
export function networkSettings(
  env: NodeJS.ProcessEnv,
  registries: { npm?: string; python?: string },
): NetworkSettings {
  const python = env.UV_DEFAULT_INDEX || env.UV_INDEX_URL || env.PIP_INDEX_URL || registries.python;
  const proxies = [...PROXIES, ...PROXIES.map((name) => name.toLowerCase())];
  const values = {
    ...Object.fromEntries(proxies.map((name) => [name, env[name]])),
    YARN_HTTP_PROXY: env.HTTP_PROXY || env.http_proxy,
    YARN_HTTPS_PROXY: env.HTTPS_PROXY || env.https_proxy,
    npm_config_registry: registries.npm,
    pnpm_config_registry: registries.npm,
    YARN_NPM_REGISTRY_SERVER: registries.npm?.replace(/\/$/, ""),
    PIP_INDEX_URL: python,
    UV_DEFAULT_INDEX: python,
  };
  const certificates = CERTIFICATES.flatMap((name) => {
    const source = env[name];
    if (!source || !existsSync(source)) return [];
    return [[name, { source: resolve(source), target: `/opt/certificates/${name}.pem` }] as const];
  });
  const settings = Object.entries(values).flatMap(([name, value]) =>
    value ? [[name, withoutCredentials(value).replace(/^[^/]*@/, "")] as const] : [],
  );
  return { env: Object.fromEntries(settings), certificates: Object.fromEntries(certificates) };
}

/** Asks npm and pip, since they know where their own settings are kept. */
export async function configuredRegistries(): Promise<{ npm?: string; python?: string }> {
  const [npm, pip] = await Promise.all([
    ask("npm", ["config", "get", "registry"]),
    ask("python", ["-m", "pip", "config", "list"]),
  ]);
  return { npm: npm.trim(), python: /^(?:global|install)\.index-url='(.*)'$/m.exec(pip)?.[1] };
}

async function ask(program: string, args: string[]): Promise<string> {
  const options = { cwd: "/", timeout: 60_000 };
  // npm refuses to print a URL that holds a password; the installers then use their default.
  const answer = promisify(execFile)(join(TOOLCHAIN, "bin", program), args, options);
  return answer.then(
    ({ stdout }) => stdout,
    () => "",
  );
}
