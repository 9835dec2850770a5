import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { withoutCredentials } from "../checkout/git.ts";
import type { Registries } from "./configured-registries.ts";

export interface NetworkSettings {
  env: Record<string, string>;
  /** Certificate files, by the variable that is to name each. */
  certificates: Record<string, string>;
}

const PROXIES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"];
export const CERTIFICATES = [
  ["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE"],
  ["CURL_CA_BUNDLE", "PIP_CERT", "GIT_SSL_CAINFO", "MAMBA_SSL_VERIFY"],
].flat();

/** The worker's way to the registries, less any credentials: install scripts can read all of it. */
export function networkSettings(
  env: NodeJS.ProcessEnv,
  { npm, python, conda }: Omit<Registries, "all">,
): NetworkSettings {
  const proxies = [...PROXIES, ...PROXIES.map((name) => name.toLowerCase())];
  const values = {
    ...Object.fromEntries(proxies.map((name) => [name, env[name]])),
    YARN_HTTP_PROXY: env.HTTP_PROXY || env.http_proxy,
    YARN_HTTPS_PROXY: env.HTTPS_PROXY || env.https_proxy,
    npm_config_registry: npm,
    pnpm_config_registry: npm,
    YARN_NPM_REGISTRY_SERVER: npm?.replace(/\/$/, ""),
    PIP_INDEX_URL: python,
    UV_DEFAULT_INDEX: python,
    MAMBA_CHANNEL_ALIAS: conda,
  };
  const certificates = CERTIFICATES.flatMap((name) => {
    const source = env[name];
    if (!source || !existsSync(source)) return [];
    return [[name, resolve(source)] as const];
  });
  const settings = Object.entries(values).flatMap(([name, value]) =>
    value ? [[name, withoutCredentials(value).replace(/^[^/]*@/, "")] as const] : [],
  );
  return { env: Object.fromEntries(settings), certificates: Object.fromEntries(certificates) };
}
