import { isIP } from "node:net";
import { resolve } from "node:path";
import { billingSettingsProblems } from "@proctor/billing";
import { z } from "zod";
import { oneOf, parseSettings } from "./parse-settings.ts";
import { isProduction, productionProblems } from "./production.ts";

export type Service = "web" | "worker";

const address = (example: string, fits: (url: URL) => boolean) =>
  z.string({ error: "is not set" }).refine((text) => {
    const url = URL.parse(text);
    return url !== null && fits(url);
  }, `must look like ${example}`);

const wholeNumber = (least: number, most: number) =>
  z
    .string()
    .transform(Number)
    .refine(
      (value) => Number.isInteger(value) && value >= least && value <= most,
      `must be a number from ${least} to ${most}`,
    );

const isWeb = (url: URL): boolean => /^https?:$/.test(url.protocol);
const origin = address(
  "https://example.com, with no path",
  (url) => isWeb(url) && url.href === `${url.origin}/`,
).transform((text) => new URL(text).origin);
const secret = z.string().min(32, "must hold 32 characters or more");

const environment = z.object({
  // The driver takes URLs that the standard does not, such as one with a user and no host.
  DATABASE_URL: z
    .string({ error: "is not set" })
    .regex(/^postgres(ql)?:\/\//, "must look like postgresql://user@host/database"),
  REDIS_URL: address("redis://host:6379", (url) => /^rediss?:$/.test(url.protocol)),
  PROCTOR_ENV: oneOf(["production", "development"], "must be production or development").optional(),
  PROCTOR_URL: origin.optional(),
  PROCTOR_GITHUB_URL: origin.optional(),
  PROCTOR_GITHUB_API_URL: address("https://github.example.com/api/v3", isWeb).optional(),
  PROCTOR_ENCRYPTION_KEY: secret.optional(),
  PROCTOR_SETUP_SECRET: secret.optional(),
  PROCTOR_DATA_DIR: z.string().default(".data"),
  PROCTOR_ALLOW_UNSANDBOXED: z.stringbool({ error: "must be 1 or 0" }).default(false),
  PROCTOR_LOG_LEVEL: oneOf(
    ["debug", "info", "warn", "error"],
    "must be debug, info, warn or error",
  ).default("info"),
  PROCTOR_LOG_FORMAT: oneOf(["json", "text"], "must be json or text").default("json"),
  PROCTOR_TRUSTED_PROXIES: wholeNumber(0, 10).optional(),
  PROCTOR_MONITOR_PORT: wholeNumber(1, 65_535).optional(),
  PROCTOR_MONITOR_HOST: z.string().refine(isIP, "must be an IP address").default("127.0.0.1"),
  SENTRY_DSN: address(
    "https://key@sentry.example.com/1",
    (url) => isWeb(url) && /^\w+$/.test(url.username) && /\/\d+$/.test(url.pathname),
  ).optional(),
  SENTRY_ENVIRONMENT: z.string().optional(),
  SENTRY_RELEASE: z.string().optional(),
});

export interface ServiceSettings {
  dataDir: string;
  allowUnsandboxed: boolean;
  logLevel: string;
  logFormat: "json" | "text";
  /** Of the web app. */
  url: string | undefined;
  /** Where metrics and probes are served. */
  monitor: { host: string; port: number } | undefined;
  sentry: { dsn: string; environment: string; release: string | undefined } | undefined;
}

export function readSettings(service: Service, env: NodeJS.ProcessEnv): ServiceSettings {
  const data = parseSettings(environment, env, (given) => [
    ...required(service, given).flatMap((name) => (given[name] ? [] : `${name} is not set.`)),
    ...billingSettingsProblems(given),
    ...(isProduction(given) ? productionProblems(given) : []),
  ]);
  const { PROCTOR_MONITOR_PORT: port, SENTRY_DSN: dsn, SENTRY_RELEASE: release } = data;
  const stage = data.SENTRY_ENVIRONMENT ?? data.PROCTOR_ENV ?? "development";
  return {
    dataDir: resolve(data.PROCTOR_DATA_DIR),
    allowUnsandboxed: data.PROCTOR_ALLOW_UNSANDBOXED,
    logLevel: data.PROCTOR_LOG_LEVEL,
    logFormat: data.PROCTOR_LOG_FORMAT,
    url: data.PROCTOR_URL,
    monitor: port ? { host: data.PROCTOR_MONITOR_HOST, port } : undefined,
    sentry: dsn ? { dsn, environment: stage, release } : undefined,
  };
}

function required(service: Service, env: NodeJS.ProcessEnv): string[] {
  const forGitHub = ["PROCTOR_URL", "PROCTOR_ENCRYPTION_KEY"];
  if (service === "web") return [...forGitHub, "AUTH_SECRET"];
  return isProduction(env) ? forGitHub : [];
}
