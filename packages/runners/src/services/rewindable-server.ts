import { once } from "node:events";
import { type AddressInfo, type Socket, connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { RunFailure } from "@proctor/core";
import { type ProcessGroup, startProcessGroup } from "../processes/process-group.ts";
import { ClientLink } from "./client-link.ts";
import { SERVER_USER, mirrorFolder, serverFolder } from "./mirror-folder.ts";
import type { Place, Service, ServiceSettings } from "./service.ts";

const READY = /ready to accept connections/i;
const START_MS = 60_000;
const STOP_MS = 60_000;

export interface InstalledService {
  service: Service;
  program: string;
  settings: ServiceSettings;
}

/**
 * One runner's own server, behind a port that stays open. It starts when a client speaks, so tests
 * that leave it alone cost nothing. Rewinding replaces its whole data folder, so no write survives.
 */
export class RewindableServer {
  /** How many times clients have lost their sessions. */
  restarts = 0;

  readonly #installed: InstalledService;
  readonly #place: Place;
  readonly #links = new Set<ClientLink>();
  readonly #listener = createServer({ noDelay: true }, (client) => this.#accept(client));
  /** The snapshot that its data equals. */
  #holds: string | undefined;
  #process: ProcessGroup | undefined;
  #failure: unknown;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(installed: InstalledService, folder: string) {
    this.#installed = installed;
    this.#place = { sockets: serverFolder(folder), data: join(folder, "data") };
  }

  /** Returns the variables that lead to it. */
  async listen(): Promise<Record<string, string>> {
    const { service, settings } = this.#installed;
    await once(this.#listener.listen(settings.port ?? 0, "127.0.0.1"), "listening").catch(() => {
      throw new RunFailure({
        kind: "setup-failed",
        message: `${service.title} cannot have port ${settings.port}, which is in use.`,
        advice: "Stop what is using it, or remove `port` from its entry in proctor.yaml.",
      });
    });
    return service.variables((this.#listener.address() as AddressInfo).port, settings);
  }

  rewind(snapshot: string): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#holds === snapshot) return;
      await this.#stop(this.#installed.service.discardSignal);
      mirrorFolder(snapshot, this.#place.data);
      this.#holds = snapshot;
    });
  }

  /** A snapshot of its data, made under this name unless it already holds one. */
  keep(name: string): Promise<string> {
    return this.#inTurn(async () => {
      if (this.#holds) return this.#holds;
      await this.#stop("SIGINT");
      const snapshot = join(this.#place.sockets, name);
      mirrorFolder(this.#place.data, snapshot);
      return (this.#holds = snapshot);
    });
  }

  /** Throws if it could not be started for a client, whose failure then says nothing of a fault. */
  check(): void {
    if (this.#failure) throw this.#failure as Error;
  }

  async close(): Promise<void> {
    this.#listener.close();
    for (const link of this.#links) link.destroy();
    await this.#inTurn(() => this.#stop(this.#installed.service.discardSignal));
  }

  #accept(client: Socket): void {
    const link = new ClientLink(client, this.#installed.service, () =>
      this.#inTurn(() => this.#connect()),
    );
    this.#links.add(link);
    client.on("close", () => this.#links.delete(link));
  }

  async #connect(): Promise<Socket> {
    if (!this.#listener.listening) throw new Error("It is closed.");
    this.#holds = undefined;
    if (!this.#process) await this.#start();
    const socket = connect(join(this.#place.sockets, this.#installed.service.socketName));
    await once(socket, "connect");
    return socket;
  }

  async #start(): Promise<void> {
    const { service, program } = this.#installed;
    const args = service.serveArguments(this.#place);
    const server = startProcessGroup({ program, args, cwd: "/", env: {}, user: SERVER_USER });
    this.#process = server;
    const deadline = performance.now() + START_MS;
    const hasExited = server.exited.then(() => true);
    while (!READY.test(server.output())) {
      if (!(await Promise.race([hasExited, sleep(2, performance.now() > deadline)]))) continue;
      throw (this.#failure = cannotStart(service, server.output()));
    }
  }

  async #stop(signal: NodeJS.Signals): Promise<void> {
    const joined = [...this.#links].filter((link) => link.detach());
    if (joined.length > 0) this.restarts += 1;
    const server = this.#process;
    this.#process = undefined;
    server?.signal(signal);
    await Promise.race([server?.exited, sleep(STOP_MS, undefined, { ref: false })]);
    await server?.end();
  }

  #inTurn<T>(action: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(action);
    this.#turn = result.catch(() => {});
    return result;
  }
}

export function cannotStart({ title }: Service, log: string): RunFailure {
  return new RunFailure({
    kind: "setup-failed",
    message: `${title} could not be started.`,
    advice: "The log has its reason.",
    log,
  });
}
