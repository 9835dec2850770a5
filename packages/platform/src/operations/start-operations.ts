import type { Logger } from "pino";
import { isDatabaseUp, serviceHealth } from "../health/service-health.ts";
import { openLog } from "./log.ts";
import { openSentry } from "./sentry.ts";
import { serveMonitor } from "./serve-monitor.ts";
import { type Service, type ServiceSettings, readSettings } from "./service-settings.ts";

export interface Operations {
  settings: ServiceSettings;
  log: Logger;
  /** Sends what Sentry is still owed, and stops listening. */
  close: () => Promise<void>;
}

/**
 * What web and worker both do first: check the settings, and open the log, Sentry and the monitor.
 * `isServing` is false while the process starts or drains.
 */
export async function startOperations(
  service: Service,
  { write, isServing }: { write: (line: string) => unknown; isServing?: () => boolean },
  env: NodeJS.ProcessEnv = process.env,
): Promise<Operations> {
  const settings = readSettings(service, env);
  const sentry = settings.sentry && (await openSentry(service, settings.sentry));
  const log = openLog(settings, write, sentry?.report);
  const isReady = async (): Promise<boolean> => (isServing?.() ?? true) && hasServers(service);
  const monitor = settings.monitor && (await serveMonitor(settings.monitor, isReady));
  return {
    settings,
    log,
    async close() {
      monitor?.close().closeAllConnections();
      await sentry?.flush();
    },
  };
}

/** With Postgres alone the web app still stores webhooks and shows results. */
async function hasServers(service: Service): Promise<boolean> {
  if (service === "web") return isDatabaseUp();
  const { database, queue } = await serviceHealth();
  return database && queue;
}
