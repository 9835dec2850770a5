import { on } from "node:events";
import type { Socket } from "node:net";
import type { Service } from "./service.ts";

const GREETING_PACKETS = 5;

/**
 * Carries one client's connection to a server that may be replaced. The client never sees that, since
 * an idle pool would throw: it is joined to the new server, with its first greeting, when it next speaks.
 */
export class ClientLink {
  readonly #client: Socket;
  readonly #service: Service;
  readonly #connect: () => Promise<Socket>;
  #server: Socket | undefined;
  #greeting = "";
  #packets = 0;

  constructor(client: Socket, service: Service, connect: () => Promise<Socket>) {
    this.#client = client;
    this.#service = service;
    this.#connect = connect;
    client.on("error", () => {});
    client.on("close", () => this.#server?.end());
    client.on("data", (packet: Buffer) => {
      if (this.#server) return this.#send(packet);
      client.pause();
      this.#join(packet).catch(() => client.destroy());
    });
  }

  /** Returns whether it was joined to a server. */
  detach(): boolean {
    const server = this.#server;
    this.#server = undefined;
    server?.unpipe(this.#client).destroy();
    return server !== undefined;
  }

  destroy(): void {
    this.detach();
    this.#client.destroy();
  }

  #send(packet: Buffer): void {
    this.#packets += 1;
    if (this.#packets <= GREETING_PACKETS)
      this.#greeting += this.#service.greetingIn(packet.toString("latin1"));
    this.#server?.write(packet);
  }

  async #join(first: Buffer): Promise<void> {
    const server = await this.#connect();
    server.on("error", () => this.#server === server && this.#client.destroy());
    if (this.#greeting) await greet(server, this.#greeting, this.#service);
    this.#server = server;
    server.pipe(this.#client);
    this.#send(first);
    if (this.#client.destroyed) server.end();
    this.#client.resume();
  }
}

async function greet(server: Socket, greeting: string, { greeted }: Service): Promise<void> {
  server.write(greeting + greeted.send, "latin1");
  let answer = "";
  for await (const [packet] of on(server, "data", { close: ["close"] })) {
    answer += (packet as Buffer).toString("latin1");
    if (answer.endsWith(greeted.answer)) return;
  }
  throw new Error("The server refused the client's greeting.");
}
