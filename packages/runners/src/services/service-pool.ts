import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ProctorConfig } from "@proctor/core";
import { createData, findService } from "./install-service.ts";
import { postgres } from "./postgres.ts";
import { redis } from "./redis.ts";
import { type InstalledService, RewindableServer } from "./rewindable-server.ts";

const SERVICES = [postgres, redis];

/** A snapshot of each service's data. */
export type ServiceData = readonly string[];

/** One server of each kind that the config asks for. With none, every call does nothing. */
export interface Services {
  variables: Record<string, string>;
  rewind(data: ServiceData): Promise<void>;
  /** Earlier data of the same name is lost. */
  keep(name: string): Promise<ServiceData>;
  /** Grows whenever connected clients lose their sessions. */
  restarts(): number;
  /** Throws a `RunFailure` if a server did not start. */
  check(): void;
}

export interface ServicePool {
  empty: ServiceData;
  /** How many runners can have their own at once. */
  size: number;
  /** The same ones each time for one index. */
  lend(index: number): Promise<Services>;
  close(): Promise<void>;
}

export async function openServicePool(
  wanted: ProctorConfig["services"],
  signal: AbortSignal,
): Promise<ServicePool> {
  const installed = SERVICES.filter(({ name }) => name in wanted).map((service) =>
    findService(service, wanted[service.name] ?? {}),
  );
  const folder = mkdtempSync(join(tmpdir(), "proctor-"));
  chmodSync(folder, 0o711);
  const servers: RewindableServer[] = [];
  const lent = new Map<number, Promise<Services>>();
  const open = (index: number): Promise<Services> => {
    const own = installed.map(
      (each) => new RewindableServer(each, join(folder, each.service.name + index)),
    );
    servers.push(...own);
    return together(own);
  };
  const close = async (): Promise<void> => {
    await Promise.all(servers.map((server) => server.close()));
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  const create = (each: InstalledService): Promise<string> =>
    createData(each, join(folder, each.service.name), signal);

  return {
    empty: await Promise.all(installed.map(create)).catch(async (error: unknown) => {
      await close();
      throw error;
    }),
    size: installed.some(({ settings }) => settings.port) ? 1 : Infinity,
    lend(index) {
      const services = lent.get(index) ?? open(index);
      lent.set(index, services);
      return services;
    },
    close,
  };
}

async function together(servers: RewindableServer[]): Promise<Services> {
  const variables = await Promise.all(servers.map((server) => server.listen()));
  return {
    variables: Object.assign({}, ...variables) as Services["variables"],
    async rewind(data) {
      await Promise.all(servers.map((server, index) => server.rewind(data[index] ?? "")));
    },
    keep: (name) => Promise.all(servers.map((server) => server.keep(name))),
    restarts: () => servers.reduce((sum, { restarts }) => sum + restarts, 0),
    check: () => servers.forEach((server) => server.check()),
  };
}
