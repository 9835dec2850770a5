import { isProduction, oneOf, parseSettings } from "@proctor/platform";
import { destinationOf } from "@proctor/sandbox";
import { z } from "zod";

const MEGABYTE = 1024 * 1024;

function numberSetting(least: number, usual: number, most = 10_000_000) {
  const error = `must be a number from ${least} to ${most}`;
  return z.coerce.number({ error }).min(least, error).max(most, error).default(usual);
}

const destinations = z.string().transform((text, context) =>
  text
    .split(/[\s,]+/)
    .filter(Boolean)
    .flatMap((each) => {
      const destination = destinationOf(each);
      if (!destination) context.addIssue("must list hosts, such as mirror.example:4873");
      return destination ?? [];
    }),
);

const environment = z.object({
  PROCTOR_SANDBOX: oneOf(["local", "docker"], "must be local or docker").default("local"),
  PROCTOR_SANDBOX_IMAGE: z.string().default("proctor-sandbox"),
  PROCTOR_SANDBOX_RUNTIME: z.string().optional(),
  PROCTOR_SANDBOX_MEMORY_MB: numberSetting(128, 4096),
  PROCTOR_SANDBOX_DISK_MB: numberSetting(32, 10_240),
  PROCTOR_SANDBOX_CPUS: numberSetting(0.1, 2, 256),
  PROCTOR_SANDBOX_PROCESSES: numberSetting(64, 1024),
  PROCTOR_CACHE_MB: numberSetting(0, 20_480),
  PROCTOR_REGISTRY_HOSTS: destinations.default([]),
  PROCTOR_MODEL_HOSTS: destinations.default([]),
  PROCTOR_SLACK_HOSTS: destinations.default([]),
  PROCTOR_DRAIN_SECONDS: numberSetting(0, 600, 86_400),
  PROCTOR_SHARD_SECONDS: numberSetting(0.1, 120),
  DOCKER_HOST: z.string().optional(),
});

export type FleetSettings = ReturnType<typeof readFleetSettings>;

export function readFleetSettings(env: NodeJS.ProcessEnv) {
  const data = parseSettings(environment, env, (given) =>
    isProduction(given) && given.PROCTOR_SANDBOX?.toLowerCase() !== "docker"
      ? [
          "PROCTOR_SANDBOX must be docker in production: the local driver is not made for strangers' code.",
        ]
      : [],
  );
  return {
    drainSeconds: data.PROCTOR_DRAIN_SECONDS,
    shardSeconds: data.PROCTOR_SHARD_SECONDS,
    modelHosts: data.PROCTOR_MODEL_HOSTS,
    slackHosts: data.PROCTOR_SLACK_HOSTS,
    kind: data.PROCTOR_SANDBOX,
    cacheBytes: Math.round(data.PROCTOR_CACHE_MB) * MEGABYTE,
    diskBytes: Math.round(data.PROCTOR_SANDBOX_DISK_MB) * MEGABYTE,
    docker: {
      host: data.DOCKER_HOST,
      image: data.PROCTOR_SANDBOX_IMAGE,
      runtime: data.PROCTOR_SANDBOX_RUNTIME,
      memoryBytes: Math.round(data.PROCTOR_SANDBOX_MEMORY_MB) * MEGABYTE,
      cpus: data.PROCTOR_SANDBOX_CPUS,
      processes: Math.round(data.PROCTOR_SANDBOX_PROCESSES),
      exempt: data.PROCTOR_REGISTRY_HOSTS,
    },
  };
}
