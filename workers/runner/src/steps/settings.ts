import { resolve } from "node:path";
import { z } from "zod";

const url = (protocol: RegExp, example: string) =>
  z.string({ error: "is not set" }).regex(protocol, { error: `must look like ${example}` });

const environment = z.object({
  DATABASE_URL: url(/^postgres(ql)?:\/\//, "postgresql://user@host/database"),
  REDIS_URL: url(/^rediss?:\/\//, "redis://host:6379"),
  PROCTOR_DATA_DIR: z.string().default(".data"),
  PROCTOR_ALLOW_UNSANDBOXED: z.stringbool({ error: "must be 1 or 0" }).default(false),
  PROCTOR_LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["debug", "info", "warn", "error"], "must be debug, info, warn or error"))
    .default("info"),
  PROCTOR_LOG_FORMAT: z.enum(["json", "text"], "must be json or text").default("json"),
  PROCTOR_URL: z.string().optional(),
});

export interface Settings {
  dataDir: string;
  allowUnsandboxed: boolean;
  logLevel: string;
  logFormat: "json" | "text";
  /** Of the web app. */
  url: string | undefined;
}

/** A blank variable counts as unset. Errors name the variable, never its value. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const given = Object.entries(env).map(([name, value]) => [name, value?.trim() || undefined]);
  const parsed = environment.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => `${path.join("")} ${message}.`);
    throw new Error(problems.join(" "));
  }
  return {
    dataDir: resolve(parsed.data.PROCTOR_DATA_DIR),
    allowUnsandboxed: parsed.data.PROCTOR_ALLOW_UNSANDBOXED,
    logLevel: parsed.data.PROCTOR_LOG_LEVEL,
    logFormat: parsed.data.PROCTOR_LOG_FORMAT,
    url: parsed.data.PROCTOR_URL,
  };
}
