import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { AppSettings, RoomsConfig } from "@proctor/core";
import { APPS_HOME, COPIES, EVENTS_FILE, type Launch, ROOM } from "../driver/protocol.ts";
import { type Driver, type DriverPlace, openDriver } from "../sandboxes/open-driver.ts";
import type { RoomHost } from "../sandboxes/room-host.ts";
import type { RoomPlan } from "../scenarios/plan-rooms.ts";
import { bundlePaths } from "./build-product.ts";
import type { RoomFiles } from "./room-files.ts";
import { RULES } from "./rules.ts";

export const GUESSES_FILE = "QUESTIONS.md";

export interface RoomApp extends AppSettings, Launch {
  name: string;
  driver: Driver;
}

/** A furnished room and its sandboxes, each of which opens when it is first used. */
export interface Room extends AsyncDisposable {
  config: RoomsConfig;
  /** Has the room's folder, and nothing of the repository or of the apps. */
  agent: Driver;
  /** Each has the room's folder, the apps' home, and the repository to read. */
  apps: RoomApp[];
  /** Has the repository, and what `collect` found, both only to read. */
  evidence: Driver;
  /** Runs nothing but Proctor's own code, so what it says can be believed. */
  clerk: Driver;
  /** For the apps and the evidence commands. */
  env: Record<string, string>;
  files(): Promise<RoomFiles>;
  /** Ends all that the agent left running, and keeps the files as they are, whatever a live check does. */
  collect(): Promise<RoomFiles>;
}

export async function openRoom(
  host: RoomHost,
  config: RoomsConfig,
  { prompt, fixtures, env: own }: Pick<RoomPlan, "fixtures" | "env"> & { prompt: string },
  signal: AbortSignal,
): Promise<Room> {
  const drivers: Driver[] = [];
  async function close(): Promise<void> {
    await Promise.all(drivers.map(async (each) => each[Symbol.asyncDispose]()));
  }
  const top = mkdtempSync(join(host.folder, "room-"));
  const folder = (name: string, target: string) => {
    mkdirSync(join(top, name));
    return { source: join(top, name), target, writable: true };
  };
  const [room, home] = [folder("room", ROOM), folder("home", APPS_HOME)];
  const copies = [folder("room-copy", COPIES.room), folder("home-copy", COPIES.home)];
  function open(product: DriverPlace["product"], mounts: DriverPlace["mounts"]): Driver {
    const driver = openDriver(host, { product, mounts, signal });
    drivers.push(driver);
    return driver;
  }

  const events = `${APPS_HOME}/${EVENTS_FILE}`;
  const env = {
    ROOM,
    HOME: APPS_HOME,
    PROCTOR_EVENTS: events,
    QUALITY_LOOP_EVENTS: events,
    ...own,
  };
  const clerk = open("read", [room, home, ...copies]);
  const agent = open("none", [room]);
  const apps = [...config.apps].map(([name, app]) => ({
    ...app,
    name,
    env: { ...app.env, ...env },
    driver: open("read", [room, home]),
  }));
  const evidence = open(
    "read",
    copies.map(({ source, target }) => ({
      source,
      target: target === COPIES.room ? ROOM : APPS_HOME,
      writable: false,
    })),
  );
  await clerk
    .ask("stage", {
      bundle: bundlePaths(config),
      fixtures,
      texts: { "TASK.md": prompt, "RULES.md": RULES, [GUESSES_FILE]: "" },
      rules: config.rules,
    })
    .catch(async (error: unknown) => {
      await close();
      throw error;
    });

  async function files(): Promise<RoomFiles> {
    const snapshot = await clerk.ask("snapshot", {});
    return new Map(snapshot.files.map((file) => [file.path, file]));
  }

  return {
    config,
    agent,
    apps,
    evidence,
    clerk,
    env,
    files,
    async collect() {
      await agent[Symbol.asyncDispose]();
      if (config.evidence.size > 0) await clerk.ask("copy", {});
      return files();
    },
    [Symbol.asyncDispose]: close,
  };
}
