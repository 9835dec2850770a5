import { once, setMaxListeners } from "node:events";
import { chmod, open } from "node:fs/promises";
import { createServer } from "node:http";
import type { Socket } from "node:net";
import { join } from "node:path";
import { type Duplex, addAbortSignal } from "node:stream";
import { type Destination, destinationOf, mayConnect } from "./address-rule.ts";
import { connectOutwards } from "./connect-outwards.ts";
import { nameResolver } from "./name-resolver.ts";
import { relayRequest, relayTunnel } from "./relay.ts";

export const SOCKET_NAME = "proxy.sock";
const MOST_AT_ONCE = 512;
const MOST_REMEMBERED = 10;

export interface RegistryProxy {
  /** The first few destinations that the rule refused, as `host:port`. */
  refused: ReadonlySet<string>;
  close(): Promise<void>;
}

interface Exchange {
  target: string;
  client: Duplex;
  refuse: (status: number) => void;
  relay: (server: Socket) => Promise<void>;
}

/** Serves an HTTP proxy on a socket in `folder`, which goes only where the address rule allows. */
export async function startRegistryProxy(
  folder: string,
  exempt: readonly Destination[],
): Promise<RegistryProxy> {
  const refused = new Set<string>();
  const closing = new AbortController();
  const { signal } = closing;
  setMaxListeners(0, signal);
  const resolve = nameResolver(signal);

  async function carry({ target, client, refuse, relay }: Exchange): Promise<void> {
    const destination = destinationOf(target);
    if (!destination) return refuse(400);
    const found = await resolve(destination.host);
    const addresses = found.map(({ address }) => address);
    if (!mayConnect(destination, addresses, exempt)) {
      if (found.length === 0) return refuse(502);
      if (refused.size < MOST_REMEMBERED) refused.add(`${destination.host}:${destination.port}`);
      return refuse(403);
    }
    const server = await connectOutwards(destination, found, signal).catch(() => undefined);
    if (!server) return refuse(502);
    const end = (): void => void server.destroy();
    addAbortSignal(signal, server).on("error", () => {});
    client.once("close", end);
    try {
      if (!client.destroyed) await relay(server);
    } finally {
      client.off("close", end);
      end();
    }
  }

  // Counted apart from connections, since one connection can send many requests without waiting.
  let underWay = 0;
  function serve(exchange: Exchange): void {
    if (underWay >= MOST_AT_ONCE) return void exchange.client.destroy();
    underWay += 1;
    void carry(exchange)
      .catch(() => exchange.client.destroy())
      .finally(() => (underWay -= 1));
  }

  const proxy = createServer();
  proxy.maxConnections = MOST_AT_ONCE;
  proxy.on("connection", (client) => addAbortSignal(signal, client).on("error", () => {}));
  proxy.on("connect", ({ url = "" }, client, head) =>
    serve({
      target: url,
      client,
      refuse: (status) =>
        client.resume().end(`HTTP/1.1 ${status} Refused\r\ncontent-length: 0\r\n\r\n`),
      relay: (server) => relayTunnel(client, head, server),
    }),
  );
  proxy.on("request", (incoming, response) =>
    serve({
      target: incoming.url?.startsWith("http://") ? incoming.url : "",
      client: incoming.socket,
      refuse: (status) => response.writeHead(status).end(),
      relay: (server) => relayRequest(incoming, response, server),
    }),
  );

  // A socket's own path may hold only 107 bytes.
  const handle = await open(folder, "r");
  await once(proxy.listen(`/proc/self/fd/${handle.fd}/${SOCKET_NAME}`), "listening");
  await chmod(join(folder, SOCKET_NAME), 0o666);
  return {
    refused,
    async close() {
      closing.abort();
      await proxy[Symbol.asyncDispose]();
      await handle.close();
    },
  };
}
