import { lookup } from "node:dns/promises";
import { once, setMaxListeners } from "node:events";
import { chmod, open } from "node:fs/promises";
import { type IncomingMessage, type ServerResponse, createServer, request } from "node:http";
import type { Socket } from "node:net";
import { join } from "node:path";
import { type Duplex, addAbortSignal, pipeline } from "node:stream";
import { type Destination, destinationOf, mayConnect } from "./address-rule.ts";
import { connectOutwards } from "./connect-outwards.ts";

export const SOCKET_NAME = "proxy.sock";
const MOST_CONNECTIONS = 512;
const MOST_REMEMBERED = 10;

export interface RegistryProxy {
  /** The first few destinations that the rule refused, as `host:port`. */
  refused: ReadonlySet<string>;
  close(): Promise<void>;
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

  /** Gives a connection, or the status to answer with. */
  async function reach(target = ""): Promise<Socket | number> {
    const destination = destinationOf(target);
    if (!destination) return 400;
    const name = destination.host.replace(/^\[|\]$/g, "");
    const found = await lookup(name, { all: true }).catch(() => []);
    if (
      !mayConnect(
        destination,
        found.map(({ address }) => address),
        exempt,
      )
    ) {
      if (found.length === 0) return 502;
      if (refused.size < MOST_REMEMBERED) refused.add(`${destination.host}:${destination.port}`);
      return 403;
    }
    return connectOutwards(destination, found, signal).then(
      (socket) => addAbortSignal(signal, socket).on("error", () => {}),
      () => 502,
    );
  }

  const server = createServer();
  server.maxConnections = MOST_CONNECTIONS;
  server.on("connection", (client) => addAbortSignal(signal, client).on("error", () => {}));
  server.on("connect", ({ url }, client, head) => {
    void reach(url).then((reached) => openTunnel(client, head, reached));
  });
  server.on("request", (incoming, response) => {
    const url = URL.parse(incoming.url ?? "");
    if (url?.protocol !== "http:") response.writeHead(400).end();
    else void reach(url.href).then((reached) => forward(incoming, url, response, reached));
  });

  // A socket's own path may hold only 107 bytes.
  const handle = await open(folder, "r");
  await once(server.listen(`/proc/self/fd/${handle.fd}/${SOCKET_NAME}`), "listening");
  await chmod(join(folder, SOCKET_NAME), 0o666);
  return {
    refused,
    async close() {
      closing.abort();
      await server[Symbol.asyncDispose]();
      await handle.close();
    },
  };
}

function openTunnel(client: Duplex, head: Buffer, reached: Socket | number): void {
  if (typeof reached === "number") {
    client.resume().end(`HTTP/1.1 ${reached} Refused\r\ncontent-length: 0\r\n\r\n`);
    return;
  }
  client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
  reached.write(head);
  pipeline(client, reached, client, () => reached.destroy());
}

function forward(
  incoming: IncomingMessage,
  url: URL,
  response: ServerResponse,
  reached: Socket | number,
): void {
  if (typeof reached === "number") return void response.writeHead(reached).end();
  const { method, headers } = incoming;
  const outgoing = request({
    method,
    path: url.pathname + url.search,
    headers: { ...headers, host: url.host, connection: "close" },
    createConnection: () => reached,
  });
  outgoing.on("error", () => response.destroy());
  outgoing.on("response", (answer) => {
    const { statusCode = 0 } = answer;
    // Node reads statuses that it would throw on writing.
    response.writeHead(statusCode < 200 ? 502 : statusCode, answer.headers);
    pipeline(answer, response, () => {});
  });
  response.on("close", () => reached.destroy());
  pipeline(incoming, outgoing, () => {});
}
